import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { writtenFor, type ToolCall } from '../../e2e/apps/tasks/model';
import { callTool, listTools, timed, type Contender, type Operation } from '../contender';
import { startPeerBrowser } from './peer-browser';

const CLI = join(import.meta.dirname, '../node_modules/@playwright/mcp/cli.js');
const FASTEST = ['--timeout-settle', '0', '--codegen', 'none', '--no-webmcp'];

function callFor(operation: Operation): ToolCall {
  switch (operation.do) {
    case 'status':
      return ['browser_tabs', { action: 'list' }];
    case 'read_all':
      return ['browser_snapshot'];
    case 'find':
      return ['browser_find', { text: operation.value }];
    case 'read_selection':
      return ['browser_evaluate', { function: '() => String(getSelection())' }];
    case 'goto':
      return ['browser_navigate', { url: operation.value }];
    case 'click':
      return ['browser_click', { target: operation.ref }];
    case 'fill':
      return ['browser_type', { target: operation.ref, text: operation.value }];
    case 'select':
      return ['browser_select_option', { target: operation.ref, values: [operation.value] }];
    case 'scroll':
      return ['browser_evaluate', { function: '() => scrollBy(0, innerHeight)' }];
    default:
      throw new Error(`Playwright MCP has no tool for ${operation.do}.`);
  }
}

export async function startPlaywrightMcp(scratch: string, options: string[] = []) {
  const folder = await mkdtemp(join(scratch, 'peer-'));
  const browser = await startPeerBrowser(join(folder, 'profile'));
  const client = new Client({ name: 'Benchmark', version: '1.0.0' });
  const args = [CLI, '--cdp-endpoint', browser.endpoint, ...FASTEST, ...options];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder }));
  return { client, tab: browser.tab, stop: () => client.close().then(browser.stop) };
}

export async function playwrightMcp(name: string, scratch: string, options: string[] = []) {
  const { client, tab, stop } = await startPlaywrightMcp(scratch, options);
  const contender: Contender = {
    name,
    tab,
    lacks: (operation) => operation === 'read_start' || operation === 'last_outcome',
    async refOf(control) {
      const lines = (await callTool(client, ['browser_snapshot'])).split('\n');
      return /\[ref=(\w+)\]/.exec(lines.find((line) => line.includes(control))!)![1]!;
    },
    perform(operation) {
      if (operation.do === 'list_tools') return listTools(client);
      const call = callFor(operation);
      return timed(writtenFor(call), () => callTool(client, call));
    },
  };
  return { contender, stop };
}
