import type { Refusal } from '@sitebridge/protocol';
import { refusalResult } from '@sitebridge/tools';

export type RpcId = string | number;

export interface RpcMessage {
  readonly jsonrpc: '2.0';
  readonly id?: RpcId | null;
  readonly method?: string;
  readonly params?: Readonly<Record<string, unknown>>;
  readonly result?: Readonly<Record<string, unknown>>;
  readonly error?: { readonly code: number; readonly message: string };
}

export interface RpcRequest extends RpcMessage {
  readonly id: RpcId;
  readonly method: string;
}

/** A response, or the line in which the gateway wrote it, which goes to the AI app as it is. */
export type Reply = RpcMessage | Buffer;

export const RPC_ERRORS = { parse: -32700, invalidRequest: -32600, refused: -32000 } as const;

export function isMessage(value: unknown): value is RpcMessage {
  if (typeof value !== 'object' || value === null || !('jsonrpc' in value) || value.jsonrpc !== '2.0') return false;
  if (!('method' in value)) return 'result' in value || 'error' in value;
  const idIsValid = !('id' in value) || typeof value.id === 'string' || Number.isInteger(value.id);
  return typeof value.method === 'string' && idIsValid;
}

export function isRequest(message: RpcMessage): message is RpcRequest {
  return message.method !== undefined && message.id !== undefined;
}

export function messageOf(reply: Reply): RpcMessage {
  return Buffer.isBuffer(reply) ? (JSON.parse(reply.toString()) as RpcMessage) : reply;
}

/** Since 2026-07-28 there is no session, and each request names its revision itself. */
export function statelessRevision({ params }: RpcMessage): string | undefined {
  const meta = params?.['_meta'] as Record<string, unknown> | null | undefined;
  const revision = meta?.['io.modelcontextprotocol/protocolVersion'];
  return typeof revision === 'string' ? revision : undefined;
}

export function rpcError(id: RpcId | null, code: number, message: string): RpcMessage {
  return { jsonrpc: '2.0', id, error: { code, message } };
}

export function rpcResult(request: RpcRequest, result: Record<string, unknown>): RpcMessage {
  const kind = statelessRevision(request) !== undefined && { resultType: 'complete' };
  return { jsonrpc: '2.0', id: request.id, result: { ...result, ...kind } };
}

/** A refused call is a result, because AI apps show results to the model and often hide protocol errors from it. */
export function rpcRefusal(request: RpcRequest, refusal: Refusal): RpcMessage {
  if (request.method === 'tools/call') return rpcResult(request, refusalResult(refusal));
  return rpcError(request.id, RPC_ERRORS.refused, `${refusal.code}: ${refusal.message}`);
}
