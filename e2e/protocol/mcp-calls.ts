// MCP requests written out by hand, since no client would send a session id that is not its own.
import type { Call, Headers } from './exchange';

const CLIENT = { name: 'Test app', version: '1.0.0' };
const ACCEPT = { accept: 'application/json, text/event-stream' };

function post(siteId: string, method: string, params: object, headers: Headers = {}): Call {
  const body = { jsonrpc: '2.0', id: 1, method, params };
  return { method: 'POST', path: `/mcp/${siteId}`, headers: { ...ACCEPT, ...headers }, body };
}

export function initialize(siteId: string) {
  return post(siteId, 'initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: CLIENT });
}

/** All that a 2025 client does with a session: a call, its event stream, and its end. */
export function sessionCalls(siteId: string, sessionId: string) {
  const headers = { ...ACCEPT, 'mcp-session-id': sessionId, 'mcp-protocol-version': '2025-11-25' };
  const read = post(siteId, 'tools/call', { name: 'read_page', arguments: {} }, headers);
  return {
    read,
    listen: { method: 'GET', path: read.path, headers },
    end: { method: 'DELETE', path: read.path, headers },
  };
}

export function statelessCall(siteId: string, name: string, args: object = {}) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientInfo': CLIENT,
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const headers = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': name };
  return post(siteId, 'tools/call', { name, arguments: args, _meta }, headers);
}
