import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { CHROME_ARGS, CHROME_PATH } from '../../e2e/support/chrome';

/** The same Chromium as SiteBridge's, with no extension, for one peer to attach to. */
export async function startPeerBrowser(profile: string) {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: CHROME_PATH,
    viewport: null,
    args: [...CHROME_ARGS, '--remote-debugging-port=0'],
  });
  const [port] = (await readFile(join(profile, 'DevToolsActivePort'), 'utf8')).split('\n');
  return { endpoint: `http://127.0.0.1:${port}`, tab: context.pages()[0]!, stop: () => context.close() };
}
