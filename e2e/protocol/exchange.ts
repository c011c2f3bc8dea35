import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';

export type Headers = Record<string, string>;

export interface Call {
  readonly method: string;
  readonly path: string;
  readonly headers?: Headers;
  readonly body?: unknown;
}

export function bearer(token: string | undefined): Headers {
  return token === undefined ? {} : { authorization: `Bearer ${token}` };
}

/** On `node:http`, because `fetch` will not send a Host of the caller's choosing. */
export async function exchange(gatewayUrl: string, { method, path, headers, body }: Call, extra: Headers = {}) {
  const sent = request(gatewayUrl + path, {
    method,
    agent: false,
    headers: { ...(body !== undefined && { 'content-type': 'application/json' }), ...headers, ...extra },
  });
  sent.end(JSON.stringify(body));
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  const isEndless = method === 'GET' && response.headers['content-type']?.startsWith('text/event-stream');
  const answer = isEndless ? '' : await text(response);
  response.destroy();
  return { status: response.statusCode!, headers: response.headers, text: answer };
}
