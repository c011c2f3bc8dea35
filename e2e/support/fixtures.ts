import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import { Ai, type Transport } from './ai';
import { Chrome, type ExtensionBuild } from './chrome';
import { Gateway } from './gateway';
import { WebServer } from './web-server';

export { expect };

interface WantedSite {
  url: string;
  name: string;
  origins?: string[];
}

/** A site that is added, allowed in the panel, open in a tab and ready. */
export interface SharedSite {
  id: string;
  name: string;
  connectionId: string;
  tab: Page;
}

export interface Site extends WebServer, SharedSite {
  /** Serves `html` as the start page, and loads it in the site's tab. */
  show(html: string): Promise<void>;
}

interface Options {
  approvalWait: number;
  build: ExtensionBuild;
  transport: Transport;
  /** As the panel labels it. */
  mode: string | undefined;
}

interface Fixtures {
  /** A temporary folder. */
  scratch: string;
  gateway: Gateway;
  /** Not paired yet. */
  chrome: Chrome;
  /** The side panel of `chrome`, paired with `gateway`. */
  panel: Page;
  person: Person;
  /** Starts a website at `http://<host>:<port>`. */
  serve: (host: string) => Promise<WebServer>;
  share: (site: WantedSite, browser?: Chrome) => Promise<SharedSite>;
  connect: (site: Pick<SharedSite, 'id' | 'connectionId'>, transport?: Transport) => Promise<Ai>;
  site: Site;
  ai: Ai;
}

/** What the person does in the side panel. */
export class Person {
  constructor(private readonly chrome: Chrome) {}

  get cards() {
    return this.chrome.panel.getByRole('article', { name: /^Approval/ });
  }

  async press(name: string) {
    const button = this.cards.first().getByRole('button', { name, exact: true });
    // A drawing that falls between a scroll and its event locks the buttons, as any move does. That must show before the press.
    await button.evaluate((element) => {
      element.scrollIntoView({ block: 'nearest' });
      return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    });
    await button.click();
  }

  /** Approves the card that a call brings up, and gives the call's reply. A call that ends with no card fails the test. */
  async approve(call: Promise<string>) {
    const early = await Promise.race([call, this.cards.first().waitFor()]);
    if (early !== undefined && !early.startsWith('approval_required'))
      throw new Error(`There was no card. The reply was:\n${early}`);
    await this.press('Approve');
    return call;
  }
}

export async function shareSite(gateway: Gateway, chrome: Chrome, wanted: WantedSite, mode?: string) {
  const site = await gateway.api('POST', '/sites', wanted);
  const tab = await chrome.allow(site, mode);
  const overview = () => gateway.api('GET', '/overview');
  await expect
    .poll(async () => (await overview()).sites.find(({ id }: any) => id === site.id).presence?.tab)
    .toBe('open');
  await gateway.api('POST', `/sites/${site.id}/ready`);
  const connection = (await overview()).connections.find(({ firstFor }: any) => firstFor.includes(site.id));
  return { id: site.id, name: site.name, connectionId: connection.id, tab } as SharedSite;
}

export const test = base.extend<Options & Fixtures>({
  approvalWait: [20, { option: true }],
  build: ['extension', { option: true }],
  transport: ['http', { option: true }],
  mode: [undefined, { option: true }],

  scratch: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), 'sitebridge-'));
    await use(folder);
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  },
  gateway: async ({ scratch, approvalWait }, use) => {
    const gateway = new Gateway(join(scratch, 'data'), approvalWait);
    await gateway.start();
    await use(gateway);
    await gateway.stop();
  },
  chrome: async ({ scratch, build }, use) => {
    const chrome = new Chrome(join(scratch, 'profile'), build);
    await chrome.start();
    await use(chrome);
    await chrome.stop();
  },
  panel: async ({ chrome, gateway }, use) => {
    await chrome.pair(gateway);
    await use(chrome.panel);
  },
  person: ({ chrome }, use) => use(new Person(chrome)),
  serve: async ({}, use) => {
    const servers: WebServer[] = [];
    await use((host) => servers[servers.push(new WebServer(host)) - 1]!.start());
    for (const server of servers) server.stop();
  },
  share: ({ gateway, chrome, panel: _paired, mode }, use) =>
    use((wanted, browser = chrome) => shareSite(gateway, browser, wanted, mode)),
  connect: async ({ gateway, transport: usual }, use) => {
    const apps: Ai[] = [];
    await use(
      async ({ id, connectionId }, transport = usual) =>
        apps[apps.push(await Ai.connect(gateway, id, connectionId, transport)) - 1]!,
    );
    await Promise.all(apps.map(({ client }) => client.close()));
  },
  site: async ({ serve, share }, use) => {
    const server = await serve('app.test');
    const shared = await share({ url: `${server.origin}/`, name: 'Test site' });
    const site: Site = Object.assign(server, shared, {
      async show(html: string) {
        server.page('/', html);
        await site.tab.goto(`${server.origin}/`);
        server.requests.length = 0;
      },
    });
    await use(site);
  },
  ai: async ({ site, connect }, use) => use(await connect(site)),
});
