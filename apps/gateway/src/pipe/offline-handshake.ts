import { VERSION } from '@sitebridge/protocol';
import { INSTRUCTIONS } from '@sitebridge/tools';
import { rpcResult, type RpcMessage, type RpcRequest } from './json-rpc';
import { CAPABILITIES } from './wire';

const SESSION_REVISIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05', '2024-10-07'];
const STATELESS_REVISIONS = ['2026-07-28'];

/**
 * The pipe's own answer to `initialize` or `server/discover`. An AI app that gets no handshake shows only "failed",
 * while one that got it shows what its next request says is wrong.
 */
export function offlineHandshake(request: RpcRequest): RpcMessage {
  const serverInfo = { name: 'sitebridge', version: VERSION };
  const offer = { capabilities: CAPABILITIES, instructions: INSTRUCTIONS };
  if (request.method === 'initialize') {
    const asked = SESSION_REVISIONS.find((revision) => revision === request.params?.['protocolVersion']);
    return rpcResult(request, { ...offer, serverInfo, protocolVersion: asked ?? SESSION_REVISIONS[0] });
  }
  return rpcResult(request, {
    ...offer,
    supportedVersions: STATELESS_REVISIONS,
    ttlMs: 0,
    cacheScope: 'private',
    _meta: { 'io.modelcontextprotocol/serverInfo': serverInfo },
  });
}
