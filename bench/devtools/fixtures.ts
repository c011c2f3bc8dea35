import { expect } from '@playwright/test';
import type { Peer } from '../contender';
import { chromeDevtoolsMcp, forDebugging } from '../contenders/chrome-devtools-mcp';
import { LIST_TOOLS } from '../contenders/mcp-client';
import { isWanted } from '../contenders/peers';
import { test as base, type Stage } from '../fixtures';

/** Switches the developer tools, and waits until the gateway knows and the tab is being recorded. */
export async function setWatch({ flip, ours: [{ send }] }: Stage, on: boolean) {
  await flip('Developer tools', on);
  await expect.poll(async () => (await send(LIST_TOOLS)).text.includes('"get_last_error"')).toBe(on);
  if (on) await send(['list_network_requests']);
}

export const test = base.extend<{ debuggingPeers: (hasSourceMaps: boolean) => Promise<Peer[]> }>({
  debuggingPeers: async ({ folder }, use) => {
    const peers: Peer[] = [];
    await use(async (hasSourceMaps) => {
      if (!isWanted('devtools')) return [];
      const peer = await chromeDevtoolsMcp(folder, forDebugging(hasSourceMaps));
      peers.push(peer);
      // It attaches, and begins to record, at its first call.
      await peer.send(['list_pages']);
      return [peer];
    });
    await Promise.all(peers.map((peer) => peer.stop()));
  },
});
