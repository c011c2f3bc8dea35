import { mkdtemp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import { chromium } from '@playwright/test';
import { CHROME_ARGS, CHROME_PATH } from '../../e2e/support/chrome';
import type { Send } from '../contender';
import { callTool, connectOverStdio } from './mcp-client';

export const PACKAGES = join(import.meta.dirname, '../node_modules');

export type PeerBrowser = Awaited<ReturnType<typeof startPeerBrowser>>;

/** The same Chromium as SiteBridge's, with no extension, for one peer to attach to. The peer works in `folder`. */
export async function startPeerBrowser(scratch: string) {
  const folder = await mkdtemp(join(scratch, 'peer-'));
  const profile = join(folder, 'profile');
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: CHROME_PATH,
    viewport: null,
    args: [...CHROME_ARGS, '--remote-debugging-port=0'],
  });
  const port = (await readFile(join(profile, 'DevToolsActivePort'), 'utf8')).split('\n')[0]!;
  return { folder, port, endpoint: `http://127.0.0.1:${port}`, tab: context.pages()[0]!, stop: () => context.close() };
}

/** Starts a peer's MCP server, attached to `browser`. `stop` ends both. */
export async function attach(browser: PeerBrowser, server: (browser: PeerBrowser) => StdioServerParameters) {
  const { client } = await connectOverStdio(server(browser));
  const send: Send = (call) => callTool(client, call);
  return { client, send, tab: browser.tab, stop: () => client.close().then(browser.stop) };
}
