import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, type Page } from '@playwright/test';
import { Ai } from '../e2e/support/ai';
import { Chrome, CHROME_ARGS } from '../e2e/support/chrome';
import { shareSite, type SharedSite } from '../e2e/support/fixtures';
import { Gateway } from '../e2e/support/gateway';
import type { Contender, Peer } from './contender';
import { startPeers } from './contenders/peers';
import { OVER_HTTP, OVER_STDIO, siteBridgeFromShell, siteBridgeOverMcp } from './contenders/sitebridge';
import { servePage, type ServedPage } from './pages/serve';
import type { Finding } from './report/results';

const APPROVAL_WAIT_SECONDS = 1;
const WINDOW_WIDTH = Number(/--window-size=(\d+)/.exec(CHROME_ARGS.join(' '))![1]);

/** A page, served and shared as a site of its own. */
export interface Stage {
  readonly url: string;
  readonly site: SharedSite;
  /** Over stdio, then HTTP. They share a tab. */
  readonly ours: readonly [Contender, Contender];
  readonly fromShell: Contender;
  /** Sets one of the site's switches in the panel. */
  flip(label: string, on?: boolean): Promise<void>;
}

/** These live as long as the run, so that every side is equally warm. */
interface Lasting {
  folder: string;
  bridge: { gateway: Gateway; chrome: Chrome };
  runningPeers: Peer[];
}

interface Fixtures {
  stage: (page: ServedPage) => Promise<Stage>;
  peers: Peer[];
}

/** Hands a figure to the reporter, which outlives a failed test's process. */
export function record(finding: Finding) {
  return base.info().attach('finding', { body: JSON.stringify(finding), contentType: 'application/json' });
}

export function tabsOf(contenders: readonly Contender[]) {
  return [...new Set(contenders.map(({ tab }) => tab))];
}

/** Widens the window by what the side panel takes, so that the page is laid out and pictured as in a peer's. */
async function makeRoomForPanel(tab: Page, width: number) {
  const cdp = await tab.context().newCDPSession(tab);
  const { windowId, bounds } = await cdp.send('Browser.getWindowForTarget');
  const missing = width - (await tab.evaluate(() => innerWidth));
  if (missing) await cdp.send('Browser.setWindowBounds', { windowId, bounds: { width: bounds.width! + missing } });
  await tab.waitForFunction((wanted) => innerWidth === wanted, width);
  await cdp.detach();
}

export const test = base.extend<Fixtures, Lasting>({
  folder: [
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), 'sitebridge-'));
      await use(folder);
      await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    },
    { scope: 'worker' },
  ],
  bridge: [
    async ({ folder }, use) => {
      const gateway = new Gateway(join(folder, 'data'), APPROVAL_WAIT_SECONDS);
      const chrome = new Chrome(join(folder, 'profile'));
      await Promise.all([gateway.start(), chrome.start()]);
      await chrome.pair(gateway);
      await use({ gateway, chrome });
      await chrome.stop();
      await gateway.stop();
    },
    { scope: 'worker' },
  ],
  runningPeers: [
    async ({ folder }, use) => {
      const peers = await startPeers(folder);
      await use(peers);
      await Promise.all(peers.map((peer) => peer.stop()));
    },
    { scope: 'worker' },
  ],
  peers: async ({ runningPeers }, use) => {
    await use(runningPeers);
    await Promise.all(runningPeers.map(({ tab }) => tab.goto('about:blank')));
  },
  // A new site for each page: Autopilot's time starts again, and the length of refs does not depend on earlier tests.
  stage: async ({ bridge: { gateway, chrome } }, use) => {
    const stops: (() => unknown)[] = [];
    await use(async (page) => {
      const server = await servePage(page);
      stops.push(server.stop);
      const site = await shareSite(gateway, chrome, { name: `Bench ${stops.length}`, url: server.blank }, 'Autopilot');
      stops.push(
        () => site.tab.close(),
        () => gateway.api('DELETE', `/sites/${site.id}`),
      );
      await record({ chromium: chrome.context.browser()!.version() });
      await makeRoomForPanel(site.tab, WINDOW_WIDTH);
      const connect = async (name: string, transport: 'stdio' | 'http') => {
        const { client } = await Ai.connect(gateway, site.id, site.connectionId, transport);
        stops.push(() => client.close());
        return siteBridgeOverMcp(name, site.tab, client);
      };
      return {
        url: server.url,
        site,
        ours: [await connect(OVER_STDIO, 'stdio'), await connect(OVER_HTTP, 'http')],
        fromShell: siteBridgeFromShell(gateway, site),
        flip: (label, on) => chrome.flip(site.name, label, on),
      };
    });
    for (const stop of stops.reverse()) await stop();
  },
});
