import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { expect } from '../support/fixtures';
import { test } from './deployment';
import { bearer, exchange, type Headers } from './exchange';
import { initialize, statelessCall } from './mcp-calls';
import { RelaySocket } from './relay-socket';
import { restRoutes } from './routes';

test('a wrong Host or Origin is refused, even with the right credential', async ({ gateway, chrome, deployment }) => {
  const { north, named } = deployment;
  const { port } = new URL(gateway.url);
  const extension = `chrome-extension://${chrome.extensionId}`;
  const foreign: Headers[] = [
    ...[`rebound.test:${port}`, `127.0.0.1.rebound.test:${port}`, '127.0.0.1:1', 'localhost'].map((host) => ({ host })),
    ...[north.server.origin, 'http://127.0.0.1:1', `https://127.0.0.1:${port}`, 'null'].map((origin) => ({ origin })),
    { origin: `chrome-extension://${'a'.repeat(32)}` },
    { host: `rebound.test:${port}`, origin: `http://rebound.test:${port}` },
  ];
  const mcp = [initialize(north.id), statelessCall(north.id, 'read_page')];
  const rest = [...restRoutes(deployment), { method: 'GET', path: '/' }, { method: 'OPTIONS', path: '/api/sites' }];
  const calls = [
    ...rest.map((call) => ({ call, secret: gateway.token })),
    ...mcp.map((call) => ({ call, secret: named('north connection').secret })),
  ];
  const before = await gateway.api('GET', '/overview');

  for (const headers of [...foreign, { origin: extension }]) {
    for (const { call, secret } of calls) {
      const { status } = await exchange(gateway.url, call, { ...bearer(secret), ...headers });
      expect(status, `${JSON.stringify(headers)} on ${call.method} ${call.path}`).toBe(403);
    }
  }
  const upgrades = [...foreign.map((headers) => ({ origin: extension, ...headers })), { origin: gateway.url }, {}];
  for (const headers of upgrades) {
    await expect(RelaySocket.open(gateway.url, headers), JSON.stringify(headers)).rejects.toThrow('403');
  }
  expect(await gateway.api('GET', '/overview')).toEqual(before);
});

test('a page on another loopback port cannot use the gateway, even with its tokens', async ({
  gateway,
  chrome,
  deployment,
  serve,
}) => {
  const { north, named } = deployment;
  const [home, willing] = [await serve('127.0.0.1'), await serve('127.0.0.1')];
  willing.route('/open', (response) => response.writeHead(200, { 'access-control-allow-origin': '*' }).end());
  const page = await chrome.context.newPage();
  await page.goto(home.origin);
  const before = await gateway.api('GET', '/overview');
  const fetchFromPage = (url: string, init: { method?: string; headers?: Headers; body?: string } = {}) =>
    page.evaluate(
      ({ url, init }) =>
        fetch(url, init).then(
          ({ status }) => status,
          () => 'blocked',
        ),
      { url, init },
    );
  // Chrome itself lets this page reach other ports, so what follows is the gateway's doing.
  expect(await fetchFromPage(`${willing.origin}/open`)).toBe(200);

  const calls = [
    ...restRoutes(deployment).map((call) => ({ call, secret: call.isPublic ? undefined : gateway.token })),
    { call: statelessCall(north.id, 'read_page'), secret: named('north connection').secret },
  ];
  for (const { call, secret } of calls) {
    const init = {
      method: call.method,
      headers: { ...call.headers, ...bearer(secret) },
      body: JSON.stringify(call.body),
    };
    expect(await fetchFromPage(gateway.url + call.path, init), `${call.method} ${call.path}`).toBe('blocked');
  }

  const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(sockets, 'listening');
  const openFromPage = (url: string) =>
    page.evaluate(
      (url) =>
        new Promise((resolve) => {
          const socket = new WebSocket(url);
          socket.onopen = socket.onerror = ({ type }) => resolve(type);
        }),
      url,
    );
  const elsewhere = await openFromPage(`ws://127.0.0.1:${(sockets.address() as AddressInfo).port}`);
  sockets.close();
  expect([elsewhere, await openFromPage(`${gateway.url.replace('http', 'ws')}/relay`)]).toEqual(['open', 'error']);

  home.page('/framing', `<iframe src="${gateway.setupLink}"></iframe>`);
  const framing = page.waitForEvent('requestfailed', (request) => request.url().startsWith(gateway.url));
  await page.goto(`${home.origin}/framing`);
  expect((await framing).failure()?.errorText).toBe('net::ERR_BLOCKED_BY_RESPONSE');

  // A form needs no preflight, so its request does arrive.
  home.page('/form', `<form method="post" action="${gateway.url}/api/stop"><button>Go</button></form>`);
  await page.goto(`${home.origin}/form`);
  const posted = page.waitForResponse(`${gateway.url}/api/stop`);
  await page.getByRole('button').click();
  expect((await posted).status()).toBe(403);

  const rebound = await page.goto(`http://rebound.test:${new URL(gateway.url).port}/api/health`);
  expect(rebound?.status()).toBe(403);
  expect(await gateway.api('GET', '/overview')).toEqual(before);
});
