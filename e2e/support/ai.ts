import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import type { Gateway } from './gateway';

export type Transport = 'http' | 'stdio';

/** An AI app: the official MCP client, set up from the configuration that the gateway hands out. */
export class Ai {
  readonly client = new Client({ name: 'Test app', version: '1.0.0' });
  /** Every reply so far. */
  readonly replies: string[] = [];
  /** Whether the last reply was an error. */
  isError = false;
  /** How often it has been told that its tools have changed. */
  toolChanges = 0;

  static async connect(gateway: Gateway, siteId: string, connectionId: string, transport: Transport) {
    const configs = await gateway.api('GET', `/connections/${connectionId}/config/${siteId}`);
    const [entry] = Object.values<any>(configs[transport].mcpServers);
    const ai = new Ai();
    ai.client.setNotificationHandler(ToolListChangedNotificationSchema, () => void ai.toolChanges++);
    await ai.client.connect(
      transport === 'stdio'
        ? new StdioClientTransport(entry)
        : new StreamableHTTPClientTransport(new URL(entry.url), { requestInit: { headers: entry.headers } }),
    );
    return ai;
  }

  async call(name: string, args: Record<string, unknown> = {}) {
    const result = await this.client.callTool({ name, arguments: args });
    const text = (result.content as { text?: string }[]).map((part) => part.text ?? '').join('\n');
    this.replies.push(text);
    this.isError = result.isError === true;
    return text;
  }

  async toolNames() {
    return (await this.client.listTools()).tools.map(({ name }) => name);
  }

  /** Waits for an action that an earlier reply left open. */
  outcome(reply: string) {
    return this.call('action_status', { id: idOf(reply), wait_seconds: 20 });
  }
}

export function idOf(reply: string) {
  return /^\w+ (\w+)/.exec(reply)![1]!;
}

/** The ref that follows `text` in an outline, as in `refOf(outline, 'button "Save"')`. */
export function refOf(outline: string, text: string) {
  const start = outline.indexOf(text);
  const ref = start < 0 ? undefined : /(?<!\\)\be\d+\b/.exec(outline.slice(start + text.length))?.[0];
  if (!ref) throw new Error(`No ref after ${text} in:\n${outline}`);
  return ref;
}
