import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Page } from '@playwright/test';
import { writtenFor, type ToolCall } from '../../e2e/apps/tasks/model';
import { idOf, refOf } from '../../e2e/support/ai';
import type { SharedSite } from '../../e2e/support/fixtures';
import type { Gateway } from '../../e2e/support/gateway';
import { callTool, listTools, timed, type Contender, type Operation } from '../contender';
import type { Approver } from './approver';

const NEEDS_A_CARD: Operation['do'][] = ['click', 'fill', 'select'];

function callFor(operation: Operation, lastReply = ''): ToolCall {
  switch (operation.do) {
    case 'status':
      return ['site_status'];
    case 'read_all':
      return ['read_page', { max_chars: 500_000 }];
    case 'read_start':
      return ['read_page'];
    case 'find':
      return ['read_page', { find: operation.value }];
    case 'read_selection':
      return ['read_selection'];
    case 'goto':
      return ['navigate', { url: operation.value }];
    case 'click':
      return ['click', { target: operation.ref }];
    case 'fill':
      return ['fill_field', { target: operation.ref, value: operation.value }];
    case 'select':
      return ['select_option', { target: operation.ref, value: operation.value }];
    case 'scroll':
      return ['scroll', { direction: 'down' }];
    case 'last_outcome':
      return ['action_status', { id: idOf(lastReply) }];
    default:
      throw new Error(`${operation.do} is not a tool call.`);
  }
}

export function siteBridgeOverMcp(name: string, client: Client, tab: Page, approver: Approver): Contender {
  let lastReply = '';
  return {
    name,
    tab,
    lacks: () => false,
    refOf: async (control) => refOf(await callTool(client, callFor({ do: 'read_all' })), control),
    async perform(operation) {
      if (operation.do === 'list_tools') return listTools(client);
      const call = callFor(operation, lastReply);
      const time = NEEDS_A_CARD.includes(operation.do) ? approver : timed;
      const sample = await time(writtenFor(call), () => callTool(client, call));
      lastReply = sample.read;
      return sample;
    },
  };
}

/** A new process for each call, as a shell would start it. */
export function siteBridgeCli(gateway: Gateway, site: SharedSite): Contender {
  return {
    name: '`sitebridge call`',
    tab: site.tab,
    lacks: (operation) => operation !== 'read_all' && operation !== 'read_start',
    refOf: () => Promise.reject(new Error('The CLI is timed for reads only.')),
    perform(operation) {
      const [tool, args = {}] = callFor(operation);
      const words = ['call', '--site', site.id, tool, JSON.stringify(args)];
      return timed(`sitebridge ${words.join(' ')}`, async () => (await gateway.cli(...words)).content[0].text);
    },
  };
}
