import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Ai } from '../support/ai';
import { expect, test, type SharedSite } from '../support/fixtures';
import type { Gateway } from '../support/gateway';
import type { Application } from './application';

interface Fixtures<App> {
  app: App;
  /** The application as a site, with the person signed in. */
  signedIn: SharedSite;
  /** Fails the test if one of its replies, or the gateway, holds a secret that the application had at its start or its end. */
  ai: Ai;
}

async function secretsOf(app: Application, tab: Page) {
  const secrets = Object.entries(await app.secrets(tab));
  for (const [name, value] of secrets) expect(value, `the ${name} is worth searching for`).toMatch(/^.{8,}$/);
  return secrets;
}

/** SQLite's journal comes and goes. */
function ifGone(error: NodeJS.ErrnoException) {
  if (error.code !== 'ENOENT') throw error;
  return '';
}

/** Searches the AI app's replies, the gateway's output and each of its files for these named values, in any case. */
export async function expectNowhere(values: readonly (readonly [string, string])[], ai: Ai, gateway: Gateway) {
  const entries = await readdir(gateway.dataDir, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  expect(files, "the gateway's files").not.toEqual([]);
  const places = new Map([
    ['a reply', ai.replies.join('\n')],
    ["the gateway's output", gateway.output],
  ]);
  for (const file of files) places.set(file, await readFile(file, 'latin1').catch(ifGone));
  const leaks = values.flatMap(([name, value]) =>
    [...places]
      .filter(([, text]) => text.toLowerCase().includes(value.toLowerCase()))
      .map(([place]) => `the ${name} is in ${place}`),
  );
  expect(leaks).toEqual([]);
}

/** Gives each test its own copy of an application. `start` may keep whatever it likes in `folder`. */
export function testOn<App extends Application>(start: (folder: string) => Promise<App>) {
  return test.extend<Fixtures<App>>({
    app: async ({ scratch }, use) => {
      const app = await start(scratch);
      await use(app);
      await app.stop();
    },
    signedIn: async ({ app, share }, use) => {
      const site = await share({ name: app.name, url: app.url });
      await app.signIn(site.tab);
      await use(site);
    },
    ai: async ({ app, signedIn, connect, gateway }, use) => {
      const ai = await connect(signedIn);
      const first = await secretsOf(app, signedIn.tab);
      await use(ai);
      await expectNowhere([...first, ...(await secretsOf(app, signedIn.tab))], ai, gateway);
    },
  });
}
