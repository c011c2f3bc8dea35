import * as current from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

export const REVISIONS = ['2025-11-25', '2026-07-28'] as const;
export type Revision = (typeof REVISIONS)[number];

export interface Endpoint {
  readonly url: string;
  readonly headers: Record<string, string>;
}

export interface AiApp {
  readonly client: Client | current.Client;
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
  if (revision === '2026-07-28') {
    const client = new current.Client(info, { versionNegotiation: { mode: { pin: revision } } });
    await client.connect(new current.StreamableHTTPClientTransport(new URL(url), options));
    return {
      client,
      call: (name, args, signal) => client.callTool({ name, arguments: args }, { signal }).then(textOf),
    };
  }
  const client = new Client(info);
  await client.connect(new StreamableHTTPClientTransport(new URL(url), options));
  return {
    client,
    call: (name, args, signal) => client.callTool({ name, arguments: args }, undefined, { signal }).then(textOf),
  };
}
