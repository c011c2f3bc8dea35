import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Page } from '@playwright/test';
import type { ToolCall } from '../e2e/apps/tasks/model';

/** What is to be done, in no product's words. `ref` is what the contender's own `refOf` gave. */
export type Operation =
  | { do: 'list_tools' | 'status' | 'read_all' | 'read_start' | 'read_selection' | 'scroll' | 'last_outcome' }
  | { do: 'find' | 'goto'; value: string }
  | { do: 'click'; ref: string }
  | { do: 'fill' | 'select'; ref: string; value: string };

export interface Sample {
  /** In milliseconds. A call that waits for the person has two legs, one on each side of the wait. */
  readonly legs: readonly number[];
  readonly written: string;
  readonly read: string;
}

/** One column of the table. */
export interface Contender {
  readonly name: string;
  /** The tab that it works on, for setting the stage and checking the result. */
  readonly tab: Page;
  /** The operations that it has no call for. */
  lacks(operation: Operation['do']): boolean;
  /** How it names a control such as `checkbox "Keep"`. Not timed. */
  refOf(control: string): Promise<string>;
  perform(operation: Operation): Promise<Sample>;
}

export async function timed(written: string, work: () => Promise<string>): Promise<Sample> {
  const start = performance.now();
  const read = await work();
  return { legs: [performance.now() - start], written, read };
}

export async function callTool(client: Client, [name, args = {}]: ToolCall) {
  const { content, isError } = await client.callTool({ name, arguments: args });
  const text = (content as { text?: string }[]).map((part) => part.text ?? '').join('\n');
  if (isError) throw new Error(`${name} failed: ${text}`);
  return text;
}

/** Counts what a model is shown of each tool. */
export function listTools(client: Client) {
  return timed('', async () => {
    const { tools } = await client.listTools();
    return JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })));
  });
}
