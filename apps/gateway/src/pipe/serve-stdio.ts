import { LIMITS } from '@sitebridge/protocol';
import { parseJson } from '../gateway-link/http-exchange';
import { isMessage, RPC_ERRORS, rpcError, type RpcId, type RpcMessage } from './json-rpc';
import { readLines, type LongLine } from './lines';
import type { McpEndpoint } from './mcp-endpoint';
import { Pipe } from './pipe';

const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")`;
/** Clients write the id before or after `params`. One inside `params` is not the request's. */
const ID_FIRST = new RegExp(String.raw`^\s*\{[^{]*?${ID}`);
const ID_LAST = new RegExp(String.raw`${ID}[^}]*\}\s*$`);

/** Without its id, the client would wait for the answer until it timed out. */
function tooLong({ head, tail }: LongLine): RpcMessage {
  const id = parseJson((ID_FIRST.exec(head) ?? ID_LAST.exec(tail))?.[1] ?? '') as RpcId | undefined;
  const message = `too_large: A message can have ${LIMITS.bodyBytes} bytes at most. Send less at once.`;
  return rpcError(id ?? null, RPC_ERRORS.invalidRequest, message);
}

async function answerValue(pipe: Pipe, value: unknown): Promise<RpcMessage | undefined> {
  if (isMessage(value)) return pipe.handle(value);
  const id = (value as { id?: unknown } | null)?.id;
  const known = typeof id === 'string' || typeof id === 'number' ? id : null;
  return rpcError(known, RPC_ERRORS.invalidRequest, 'This is not a JSON-RPC 2.0 message.');
}

async function answerLine(pipe: Pipe, line: string | LongLine): Promise<RpcMessage | RpcMessage[] | undefined> {
  if (typeof line !== 'string') return tooLong(line);
  // Trimming also drops the byte order mark that Windows shells put first.
  const text = line.trim();
  if (!text) return undefined;
  const value = parseJson(text);
  if (value === undefined) return rpcError(null, RPC_ERRORS.parse, 'This line is not JSON. Send one message a line.');
  if (!Array.isArray(value) || !value.length) return answerValue(pipe, value);
  const answers = await Promise.all(value.map((item) => answerValue(pipe, item)));
  const owed = answers.filter((answer) => answer !== undefined);
  return owed.length ? owed : undefined;
}

/** Serves MCP, a message a line, until `input` has ended and everything in flight is answered. */
export async function serveStdio(
  endpoint: McpEndpoint,
  input: AsyncIterable<Buffer>,
  output: { write(line: string): unknown },
): Promise<void> {
  const write = (message: RpcMessage | RpcMessage[] | undefined): void => {
    if (message) output.write(`${JSON.stringify(message)}\n`);
  };
  const pipe = new Pipe(endpoint, write);
  const inFlight = new Set<Promise<void>>();
  for await (const line of readLines(input, LIMITS.bodyBytes)) {
    const work: Promise<void> = answerLine(pipe, line)
      .then(write)
      .finally(() => inFlight.delete(work));
    inFlight.add(work);
  }
  pipe.endSubscriptions();
  await Promise.all(inFlight);
  await pipe.close();
}
