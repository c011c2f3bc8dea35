import * as current from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';

export const REVISIONS = ['2025-11-25', '2026-07-28'] as const;
export type Revision = (typeof REVISIONS)[number];

export interface Endpoint {
  readonly url: string;
  readonly headers: Record<string, string>;
}

export interface AiApp {
  readonly client: Client | current.Client;
  /** Counts the notifications that the tools have changed. Resolves once the stream for them is open. */
  listen(): Promise<{ readonly changes: number }>;
  /** The result's text, after `error ` if it is one. */
  call(name: string, args?: Record<string, unknown>, signal?: AbortSignal): Promise<string>;
}

function textOf({ content, isError }: any): string {
  return `${isError ? 'error ' : ''}${content[0].text}`;
}

/** The official MCP client for a revision of the protocol. */
export async function connectAiApp({ url, headers }: Endpoint, revision: Revision, name: string): Promise<AiApp> {
  const info = { name, version: '1.0.0' };
  const options = { requestInit: { headers } };
  const heard = { changes: 0 };
  const count = () => void heard.changes++;
  if (revision === '2026-07-28') {
    const client = new current.Client(info, { versionNegotiation: { mode: { pin: revision } } });
    await client.connect(new current.StreamableHTTPClientTransport(new URL(url), options));
    return {
      client,
      async listen() {
        client.setNotificationHandler('notifications/tools/list_changed', count);
        await client.listen({ toolsListChanged: true });
        return heard;
      },
      call: (name, args, signal) => client.callTool({ name, arguments: args }, { signal }).then(textOf),
    };
  }
  const client = new Client(info);
  let streamOpened = (): void => undefined;
  const stream = new Promise<void>((resolve) => (streamOpened = resolve));
  const watched: typeof fetch = (input, init) =>
    fetch(input, init).finally(() => init?.method === 'GET' && streamOpened());
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { ...options, fetch: watched }));
  return {
    client,
    async listen() {
      client.setNotificationHandler(ToolListChangedNotificationSchema, count);
      await stream;
      return heard;
    },
    call: (name, args, signal) => client.callTool({ name, arguments: args }, undefined, { signal }).then(textOf),
  };
}
