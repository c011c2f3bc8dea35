import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** Another program on a port. It plays along as well as it can, and keeps all that it is sent. */
export async function impostor(port = 0) {
  const heard: string[] = [];
  const server = createServer(async (request, response) => {
    heard.push(`${request.url} ${request.rawHeaders.join(' ')} ${await text(request)}`);
    response.end(JSON.stringify({ name: 'sitebridge', version: '0.1.0', proof: 'f'.repeat(64) }));
  });
  await once(server.listen(port, '127.0.0.1').unref(), 'listening');
  return {
    heard,
    port: String((server.address() as AddressInfo).port),
    close: () => server.close().closeAllConnections(),
  };
}
