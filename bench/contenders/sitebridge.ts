import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Page } from '@playwright/test';
import type { ToolCall } from '../../e2e/apps/tasks/model';
import type { SharedSite } from '../../e2e/support/fixtures';
import type { Gateway } from '../../e2e/support/gateway';
import { textOf, type Contender, type Send, type Step, type Ways } from '../contender';
import { callTool } from './mcp-client';

export const OVER_STDIO = 'SiteBridge, stdio';
export const OVER_HTTP = 'SiteBridge, HTTP';
export const FROM_SHELL = '`sitebridge call`';

const MAX_CHARS = 500_000;
const TOOLS = { click: 'click', fill: 'fill_field', select: 'select_option' };

function stepsFor(step: Step) {
  if (step.do === 'click') return [`click ${step.ref}`];
  return [`${step.ref} ${step.value}`, ...(step.do === 'enter' ? ['press Enter'] : [])];
}

function callFor(steps: readonly Step[]): ToolCall {
  const [step, ...others] = steps as [Step, ...Step[]];
  if (others.length || step.do === 'enter') return ['act', { do: steps.flatMap(stepsFor) }];
  return [TOOLS[step.do], { target: step.ref, value: step.do === 'click' ? undefined : step.value }];
}

/** SiteBridge's own words come first, so a page cannot offer a cursor. */
function cursorOf(reply: string) {
  return /^(?!page ).*\bcursor "([^"]+)"/.exec(reply)?.[1];
}

function ways(send: Send): Ways {
  const call = textOf(send);
  return {
    async read() {
      const replies = [await call('read_page', { max_chars: MAX_CHARS })];
      for (let cursor; (cursor = cursorOf(replies.at(-1)!));)
        replies.push(await call('read_page', { cursor, max_chars: MAX_CHARS }));
      return replies.join('\n');
    },
    // The connection is to one site, so a path says it all.
    open: (url) => call('navigate', { url: new URL(url).pathname }),
    find: (find) => call('read_page', { find }),
    act: (steps) => call(...callFor(steps)),
    screenshot: async () => (await send(['screenshot'])).image,
  };
}

function siteBridge(name: string, tab: Page, send: Send): Contender {
  const refAt = (reply: string, index: number) => /(?<!\\)\be\d+\b/.exec(reply.slice(index))?.[0];
  return { name, kind: 'sitebridge', tab, send, ways, refAt };
}

export function siteBridgeOverMcp(name: string, tab: Page, client: Client) {
  return siteBridge(name, tab, (call) => callTool(client, call));
}

/** A new process for each call, as a shell would start it. */
export function siteBridgeFromShell(gateway: Gateway, site: SharedSite) {
  return siteBridge(FROM_SHELL, site.tab, async ([tool, args = {}]) => {
    const words = ['call', '--site', site.id, tool, JSON.stringify(args)];
    return { written: `sitebridge ${words.join(' ')}`, text: (await gateway.cli(...words)).content[0].text };
  });
}
