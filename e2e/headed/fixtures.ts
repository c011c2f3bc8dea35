import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test as base, expect } from '../support/fixtures';
import type { Gateway } from '../support/gateway';
import type { WebServer } from '../support/web-server';
import { HeadedChrome } from './headed-chrome';

export const HAS_XVFB = !spawnSync('Xvfb', ['-help']).error;

export const test = base.extend<{ display: string; headed: HeadedChrome }>({
  display: async ({}, use) => {
    // With -displayfd, it picks a free display and prints the number once it is ready.
    const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1440x960x24', '-nolisten', 'tcp'], {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const [number] = await once(createInterface(xvfb.stdout), 'line');
    await use(`:${number}`);
    xvfb.kill();
  },
  headed: async ({ display, scratch, build, gateway }, use) => {
    const headed = new HeadedChrome();
    try {
      await headed.start(display, join(scratch, 'profile'), build);
      await headed.withPanel(async () => {
        await headed.pair(gateway);
        await use(headed);
      });
    } finally {
      await headed.stop();
    }
  },
});

/** The server's page must report `loaded visible`. */
export async function share(
  gateway: Gateway,
  headed: HeadedChrome,
  server: WebServer,
): Promise<{ id: string; connectionId: string }> {
  const site = await gateway.api('POST', '/sites', { url: `${server.origin}/`, name: 'Test site' });
  await headed.allow(site);
  await expect.poll(() => server.reports).toContain('loaded visible');
  await expect.poll(async () => (await gateway.api('GET', '/overview')).sites[0].presence?.tab).toBe('open');
  await gateway.api('POST', `/sites/${site.id}/ready`);
  return { id: site.id, connectionId: (await gateway.api('GET', '/overview')).connections[0].id };
}
