import type { OutgoingHttpHeaders } from 'node:http';
import { statelessRevision, type RpcRequest } from './json-rpc';

/** The parameter that `Mcp-Name` repeats. */
const NAME_PARAMETERS = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
]);

function headerValue(text: string): string {
  const isPlain = /^[!-~]([ -~]*[!-~])?$/.test(text) && !text.startsWith('=?base64?');
  return isPlain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}

/** What a 2026-07-28 request must repeat from its body once it travels over HTTP. */
export function statelessHeaders(request: RpcRequest): OutgoingHttpHeaders {
  const revision = statelessRevision(request);
  if (revision === undefined) return {};
  const parameter = NAME_PARAMETERS.get(request.method);
  const name = parameter && request.params?.[parameter];
  return {
    'mcp-protocol-version': headerValue(revision),
    'mcp-method': headerValue(request.method),
    ...(typeof name === 'string' && { 'mcp-name': headerValue(name) }),
  };
}
