// What both ends of a pipe's channel agree on. A channel is one HTTP request whose body and answer both stay open,
// and each carry a JSON-RPC message a line.
import { LIMITS } from '@sitebridge/protocol';
import { parseJson } from '../gateway-link/http-exchange';
import { RPC_ERRORS, rpcError, type RpcId, type RpcMessage } from './json-rpc';
import type { LongLine } from './lines';

/** `session` for the revisions of 2024 and 2025, `stateless` for later ones. */
export type ChannelKind = 'session' | 'stateless';
export const KIND_HEADER = 'channel-kind';
/** In the gateway's response: a digest of the site's tools as the channel opens. */
export const TOOLS_HEADER = 'channel-tools';
/** What the gateway declares in a handshake, and the pipe in its place. */
export const CAPABILITIES = { tools: { listChanged: true } };
export const CHANNEL_TYPE = 'application/x-ndjson';
/** The trailer with which the gateway ends a channel: how many lines it has read. It never looks at later ones. */
export const LINES_READ = 'lines-read';

const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")`;
/** Clients write the id before or after `params`. One inside `params` is not the request's. */
const ID_FIRST = new RegExp(String.raw`^\s*\{[^{]*?${ID}`);
const ID_LAST = new RegExp(String.raw`${ID}[^}]*\}\s*$`);

const RESULT_HEAD = /^\{"jsonrpc":"2\.0","id":(-?\d+|"[^"\\]*"),"result":/;
const RESULT_HEAD_BYTES = 120;

/** Puts the id first, where `resultId` finds it. */
export function toLine(message: { readonly jsonrpc: '2.0'; readonly id?: RpcId | null }): string {
  const { jsonrpc, id, ...rest } = message;
  return `${JSON.stringify({ jsonrpc, id, ...rest })}\n`;
}

/** The id of a whole result, found without decoding what may be megabytes. Undefined for a line that must be parsed. */
export function resultId(line: Buffer): RpcId | undefined {
  const id = RESULT_HEAD.exec(line.toString('utf8', 0, RESULT_HEAD_BYTES))?.[1];
  return id === undefined || line.at(-1) !== 0x0a ? undefined : (JSON.parse(id) as RpcId);
}

/** Without its id, the client would wait for the answer until it timed out. */
export function tooLong({ head, tail }: LongLine): RpcMessage {
  const id = parseJson((ID_FIRST.exec(head) ?? ID_LAST.exec(tail))?.[1] ?? '') as RpcId | undefined;
  const message = `too_large: A message can have ${LIMITS.bodyBytes} bytes at most. Send less at once.`;
  return rpcError(id ?? null, RPC_ERRORS.invalidRequest, message);
}

export function notAMessage(value: unknown): RpcMessage {
  const id = (value as { id?: unknown } | null | undefined)?.id;
  const known = typeof id === 'string' || typeof id === 'number' ? id : null;
  return rpcError(known, RPC_ERRORS.invalidRequest, 'This is not a JSON-RPC 2.0 message.');
}
