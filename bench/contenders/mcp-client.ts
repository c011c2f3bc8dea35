import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import { writtenFor, type ToolCall } from '../../e2e/apps/tasks/model';
import type { Exchange } from '../contender';

/** Stands for the protocol's own request, which a model does not write. */
export const LIST_TOOLS: ToolCall = ['tools/list'];

const CALL_TIMEOUT_MS = 5 * 60_000;
/** A peer's snapshot of 50,000 elements is one message, and can be over the client's usual limit. */
const MAX_MESSAGE_BYTES = 2 ** 28;

export async function connectOverStdio(server: StdioServerParameters) {
  const client = new Client({ name: 'Benchmark', version: '1.0.0' });
  const transport = new StdioClientTransport({ stderr: 'ignore', maxBufferSize: MAX_MESSAGE_BYTES, ...server });
  await client.connect(transport);
  return { client, pid: transport.pid! };
}

/** What a model is shown of each tool. */
async function listTools(client: Client): Promise<Exchange> {
  const { tools, nextCursor } = await client.listTools();
  if (nextCursor) throw new Error('The list of tools has more pages, which would go uncounted.');
  const shown = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return { written: '', text: JSON.stringify(shown) };
}

export async function callTool(client: Client, call: ToolCall): Promise<Exchange> {
  if (call === LIST_TOOLS) return listTools(client);
  const [name, args = {}] = call;
  const result = await client.callTool({ name, arguments: args }, undefined, { timeout: CALL_TIMEOUT_MS });
  const parts = result.content as { type: string; text?: string; data?: string }[];
  const text = parts.flatMap((part) => part.text ?? []).join('\n');
  if (result.isError) throw new Error(`${writtenFor(call)} failed: ${text}`);
  const image = parts.find(({ type }) => type === 'image')?.data;
  return { written: writtenFor(call), text, image: image ? Buffer.from(image, 'base64') : undefined };
}
