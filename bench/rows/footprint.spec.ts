// On a gateway of its own, so that what it holds does not depend on which rows ran before.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import { test } from '../../e2e/support/fixtures';
import type { Kind } from '../contender';
import { CHROME_DEVTOOLS_MCP, chromeDevtoolsMcpServer } from '../contenders/chrome-devtools-mcp';
import { callTool, connectOverStdio, LIST_TOOLS } from '../contenders/mcp-client';
import { startPeerBrowser } from '../contenders/peer-browser';
import { isWanted } from '../contenders/peers';
import { PLAYWRIGHT_MCP, playwrightMcpServer } from '../contenders/playwright-mcp';
import { OVER_STDIO } from '../contenders/sitebridge';
import { record } from '../fixtures';
import { summarize, type Sample } from '../measure';
import { inTurns } from '../rounds';
import { expectWords } from './jobs';

const READS = 20;
const IDLE_MS = 3000;

function residentMegabytes(pid: number) {
  const status = `/proc/${pid}/status`;
  const kibibytes = existsSync(status)
    ? /VmRSS:\s*(\d+)/.exec(readFileSync(status, 'utf8'))![1]
    : execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' });
  return (Number(kibibytes) * 1024) / 1e6;
}

async function startAndList(server: StdioServerParameters): Promise<Sample> {
  const start = performance.now();
  const { client } = await connectOverStdio(server);
  const exchange = await callTool(client, LIST_TOOLS);
  const ms = performance.now() - start;
  await client.close();
  expectWords(exchange.text, 'click');
  return { ms, exchanges: [exchange] };
}

async function readOften(client: Client) {
  for (let count = 0; count < READS; count++) expectWords((await callTool(client, ['read_page'])).text, 'Home');
}

test('start-up and memory', async ({ gateway, site, scratch }) => {
  const { stdio } = await gateway.api('GET', `/connections/${site.connectionId}/config/${site.id}`);
  const [pipe] = Object.values(stdio.mcpServers) as [StdioServerParameters];

  const { client, pid } = await connectOverStdio(pipe);
  await callTool(client, LIST_TOOLS);
  await readOften(client);
  await record({ series: 'pipe memory', values: [residentMegabytes(pid)] });
  await setTimeout(IDLE_MS);
  await record({ series: 'gateway memory', values: [residentMegabytes(gateway.pid!)] });
  await client.close();

  const browser = await startPeerBrowser(scratch);
  const servers: { name: string; kind: Kind; server: StdioServerParameters }[] = [
    { name: OVER_STDIO, kind: 'sitebridge', server: pipe },
  ];
  if (isWanted('playwright'))
    servers.push({ name: PLAYWRIGHT_MCP, kind: 'mcp peer', server: playwrightMcpServer(browser) });
  if (isWanted('devtools'))
    servers.push({ name: CHROME_DEVTOOLS_MCP, kind: 'mcp peer', server: chromeDevtoolsMcpServer(browser) });
  const samples = await inTurns(servers, ({ server }) => startAndList(server)).finally(browser.stop);
  await record({ job: 'start-up', page: '', results: servers.map((each, index) => summarize(each, samples[index]!)) });
});
