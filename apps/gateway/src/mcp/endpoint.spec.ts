import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { LIMITS } from '@sitebridge/protocol';
import { TOOLS } from '@sitebridge/tools';
import { PolicyService } from '../policy/policy.service';
import type { Endpoint } from '../testing/ai-app';
import { CARD, DONE } from '../testing/scripted-browser';
import { TestGateway } from '../testing/test-gateway';
import { SESSION_IDLE_MS, SESSIONS_PER_CONNECTION } from './session-endpoint';

const PING = { jsonrpc: '2.0', id: 1, method: 'ping' };
const clientInfo = { name: 'Raw', version: '1' };
const INITIALIZE = {
  ...PING,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo },
};

function send({ url, headers }: Endpoint, message: unknown, session?: string, init?: RequestInit): Promise<Response> {
  return fetch(url, {
    method: 'POST',
    body: typeof message === 'string' ? message : JSON.stringify(message),
    headers: {
      ...headers,
      ...(session && { 'mcp-session-id': session }),
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
    },
    ...init,
  });
}

async function openSession(endpoint: Endpoint): Promise<string> {
  return (await send(endpoint, INITIALIZE)).headers.get('mcp-session-id')!;
}

test("another site's token cannot tell whether a site exists", async () => {
  const gateway = await TestGateway.start();
  const [mail, shop] = [await gateway.addSite(), await gateway.addSite('shop.example')];
  const { headers } = await gateway.endpoint(mail);
  const real = await gateway.http('POST', `/mcp/${shop.siteId}`, INITIALIZE, headers);
  const invented = await gateway.http('POST', '/mcp/s00000000', INITIALIZE, headers);
  expect(real).toMatchObject({ status: 403, body: { jsonrpc: '2.0', error: { data: { code: 'access_denied' } } } });
  expect(invented).toMatchObject({ status: 403, body: real.body });
});

test('a session serves only its own connection and site', async () => {
  const gateway = await TestGateway.start();
  const [mail, shop] = [await gateway.addSite(), await gateway.addSite('shop.example')];
  const connectionId = await gateway.addConnection(mail.siteId, shop.siteId);
  const own = await gateway.endpoint({ ...mail, connectionId });
  const session = await openSession(own);
  for (const other of [mail, { ...shop, connectionId }]) {
    expect((await send(await gateway.endpoint(other), PING, session)).status).toBe(404);
  }
  expect(await (await send(own, PING, session)).json()).toEqual({ jsonrpc: '2.0', id: 1, result: {} });
});

test('sessions end when they are idle, and the least used gives way at the cap', async () => {
  const gateway = await TestGateway.start();
  const endpoint = await gateway.endpoint(await gateway.addSite());
  const sessions: string[] = [];
  while (sessions.length <= SESSIONS_PER_CONNECTION) sessions.push(await openSession(endpoint));
  expect((await send(endpoint, PING, sessions[0])).status).toBe(404);
  expect((await send(endpoint, PING, sessions[1])).status).toBe(200);
  gateway.clock.advance(SESSION_IDLE_MS);
  expect((await send(endpoint, PING, sessions[1])).status).toBe(404);
});

test("removing a connection ends its session's stream", async () => {
  const gateway = await TestGateway.start();
  const site = await gateway.addSite();
  const endpoint = await gateway.endpoint(site);
  const stream = await send(endpoint, undefined, await openSession(endpoint), { method: 'GET' });
  expect(stream.headers.get('content-type')).toBe('text/event-stream');
  await gateway.api('DELETE', `/connections/${site.connectionId}`);
  expect(await stream.text()).toBe('');
});

test('a caller that hung up has not had the ending, and gets it by calling again', async () => {
  const gateway = await TestGateway.start(20);
  const site = await gateway.readySite();
  const endpoint = await gateway.endpoint(site);
  const session = await openSession(endpoint);
  const click = { ...PING, method: 'tools/call', params: { name: 'click', arguments: { target: 'e1' } } };
  const hangUp = new AbortController();
  const first = expect(send(endpoint, click, session, { signal: hangUp.signal })).rejects.toMatchObject({
    name: 'AbortError',
  });
  const run = await site.browser.answer(CARD);
  hangUp.abort();
  await first;
  await gateway.clock.waiting(LIMITS.callMs, 0);
  await site.browser.report(run, DONE);
  expect(await (await send(endpoint, click, session)).text()).toContain(`completed ${run.ticket.id}`);
});

test('bad bodies get JSON-RPC errors', async () => {
  const gateway = await TestGateway.start();
  const endpoint = await gateway.endpoint(await gateway.addSite());
  const outcomes = [];
  for (const body of ['{"jsonrpc":', '', '[]', { hello: 1 }, PING, ' '.repeat(LIMITS.bodyBytes + 1)]) {
    const response = await send(endpoint, body);
    outcomes.push(`${response.status} ${((await response.json()) as any).error.code}`);
  }
  expect(outcomes).toEqual(['400 -32700', '400 -32600', '400 -32600', '400 -32600', '400 -32000', '413 -32000']);
});

test("a pipe's channel refuses a line that is too long, and reads on", async () => {
  const gateway = await TestGateway.start();
  const { url, headers } = await gateway.endpoint(await gateway.addSite());
  const lines = [
    { ...PING, params: { text: 'x'.repeat(LIMITS.bodyBytes) } },
    { ...PING, id: 2 },
  ];
  const outgoing = request(`${url}/pipe`, { method: 'POST', headers, agent: false });
  for (const line of lines) outgoing.write(`${JSON.stringify(line)}\n`);
  const [response] = await once(outgoing, 'response');
  const answers = createInterface(response)[Symbol.asyncIterator]();
  expect(JSON.parse((await answers.next()).value)).toMatchObject({
    id: 1,
    error: { message: expect.stringMatching(/^too_large/) },
  });
  expect(JSON.parse((await answers.next()).value)).toMatchObject({ id: 2, result: {} });
  outgoing.end();
  expect((await answers.next()).done).toBe(true);
});

test('a connection with too many open calls is refused one more', async () => {
  const gateway = await TestGateway.start();
  const site = await gateway.readySite();
  const ai = await gateway.aiApp(site);
  const open = Array.from({ length: LIMITS.openCallsPerConnection }, () => ai.call('read_page'));
  await gateway.clock.waiting(LIMITS.callMs, open.length);
  expect(await ai.call('read_page')).toMatch(/^error rate_limited/);
  await site.browser.hangUp();
  await Promise.all(open);
  expect(await ai.call('click')).toMatch(/^error invalid_input/);
});

test("a connection that has used up its minute's calls waits for the next, and holds nobody else up", async () => {
  const gateway = await TestGateway.start();
  const site = await gateway.readySite();
  const policy = gateway.running.app.get(PolicyService);
  for (let call = 1; call < LIMITS.callsPerMinute; call++) policy.check({ ...site, bytes: 0, tool: TOOLS[0] });
  const ai = await gateway.aiApp(site);
  const other = await gateway.aiApp({ ...site, connectionId: await gateway.addConnection(site.siteId) });
  expect(await ai.call('click')).toMatch(/^error invalid_input/);
  expect(await ai.call('click')).toMatch(/^error rate_limited: .*Wait 60 s/);
  expect(await other.call('click')).toMatch(/^error invalid_input/);
  gateway.clock.advance(60_000);
  expect(await ai.call('click')).toMatch(/^error invalid_input/);
});
