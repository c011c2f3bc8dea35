import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';
import type { Headers } from './exchange';

/**
 * Adds a connection's headers for a client that cannot send any. Where Host or Origin names the proxy it names the
 * gateway instead, as it would without a proxy. Any other value arrives as it was sent, for the gateway to judge.
 */
export async function startCredentialProxy(endpoint: string, added: Headers) {
  const { hostname, port, pathname } = new URL(endpoint);
  const server = createServer((incoming, outgoing) => {
    const own = new RegExp(`^((?:http://)?(?:127\\.0\\.0\\.1|localhost)):${incoming.socket.localPort}$`);
    const headers = { ...incoming.headers, ...added };
    for (const name of ['host', 'origin'] as const) {
      if (headers[name]) headers[name] = headers[name].replace(own, `$1:${port}`);
    }
    const onward = request({ hostname, port, path: incoming.url, method: incoming.method, headers, agent: false });
    onward.on('error', () => outgoing.destroy());
    onward.on('response', (answer) => {
      outgoing.writeHead(answer.statusCode!, answer.headers).flushHeaders();
      pipeline(answer, outgoing, () => onward.destroy());
    });
    incoming.pipe(onward);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${pathname}`,
    stop: () => server.close().closeAllConnections(),
  };
}
