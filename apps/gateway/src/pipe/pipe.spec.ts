import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { LIMITS } from '@sitebridge/protocol';
import { ChannelEndpoint } from '../mcp/channel-endpoint';
import { CARD, DONE, READ, RUNNING } from '../testing/scripted-browser';
import { afterThisTest, TestGateway } from '../testing/test-gateway';
import { McpEndpoint } from './mcp-endpoint';
import { offlineHandshake } from './offline-handshake';
import { serveStdio } from './serve-stdio';

const CLIENT = { name: 'Test app', version: '1' };
const ENVELOPE = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientInfo': CLIENT,
  'io.modelcontextprotocol/clientCapabilities': {},
};

async function openPipe(stateless = false) {
  const gateway = await TestGateway.start(20);
  const site = await gateway.readySite();
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serveStdio(new McpEndpoint(gateway.folder, { site: site.siteId }), input, output);
  afterThisTest(() => Promise.all([input.end(), served]));

  const lines = createInterface(output)[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value);
  const write = (line: string) => input.write(`${line}\n`);
  const send = (id: number | string | undefined, method: string, params: object = {}) =>
    write(JSON.stringify({ jsonrpc: '2.0', id, method, params: { ...params, ...(stateless && { _meta: ENVELOPE }) } }));
  const call = (id: number, name: string, args = {}) => send(id, 'tools/call', { name, arguments: args });
  if (!stateless) {
    send(0, 'initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: CLIENT });
    await next();
  }
  return { gateway, ...site, server: gateway.running.app.getHttpServer(), write, send, call, next };
}

function textResult(id: number, text: RegExp) {
  return { id, result: { content: [{ text: expect.stringMatching(text) }] } };
}

describe.each([false, true])('stateless: %s', (stateless) => {
  test('a slow call does not hold up the next', async () => {
    const { browser, call, next } = await openPipe(stateless);
    call(1, 'read_page');
    const slow = await browser.next('run');
    call(2, 'read_selection');
    await browser.answer(READ);
    expect(await next()).toMatchObject({ id: 2 });
    await browser.report(slow, READ);
    expect(await next()).toMatchObject(textResult(1, /button "Send"/));
  });

  test('a call that may have arrived is reported as lost, and is not sent again', async () => {
    const { browser, server, call, next } = await openPipe(stateless);
    call(1, 'click', { target: 'e1' });
    await browser.answer(RUNNING);
    server.closeAllConnections();
    const answer = await next();
    expect(answer).toMatchObject(textResult(1, /^outcome_lost: .*not known.*identical call again is safe/));
    expect(answer.result.isError).toBe(true);
    await browser.settle();
    expect(browser.take('run')).toEqual([]);
  });

  test('a call on a socket that has just died arrives once', async () => {
    const { browser, server, send, call, next } = await openPipe(stateless);
    send(1, 'tools/list');
    await next();
    call(2, 'read_page');
    server.closeAllConnections();
    await browser.answer(READ);
    expect(await next()).toMatchObject(textResult(2, /button "Send"/));
    expect(browser.take('run')).toEqual([]);
  });

  test('a call that crosses the end of its channel arrives once', async () => {
    const { gateway, browser, send, call, next } = await openPipe(stateless);
    send(1, 'tools/list');
    await next();
    call(2, 'click', { target: 'e1' });
    await gateway.running.app.get(ChannelEndpoint).beforeApplicationShutdown();
    expect(await browser.answer(DONE)).toMatchObject({ client: CLIENT.name });
    expect(await next()).toMatchObject(textResult(2, /^completed/));
    expect(browser.take('run')).toEqual([]);
  });

  test.each(['cancelled', 'cut off'])('a call that was %s has not had its ending', async (how) => {
    const { gateway, browser, server, send, call, next } = await openPipe(stateless);
    call(1, 'click', { target: 'e1' });
    const run = await browser.answer(CARD);
    if (how === 'cancelled') send(undefined, 'notifications/cancelled', { requestId: 1 });
    else await Promise.all([server.closeAllConnections(), next()]);
    await gateway.clock.waiting(LIMITS.callMs, 0);
    await browser.report(run, DONE);
    call(2, 'click', { target: 'e1' });
    expect(await next()).toMatchObject(textResult(2, new RegExp(`^completed ${run.ticket.id}`)));
  });

  test('a long reply arrives whole', async () => {
    const { browser, call, next } = await openPipe(stateless);
    const text = 'né 😀\n'.repeat(80_000);
    call(1, 'read_page');
    await browser.answer({ ...READ, receipt: { page: { text } } });
    expect((await next()).result.content[0].text).toBe(`changes\n${text}`);
  });

  test('a second request with an open id is refused, and the first is answered', async () => {
    const { browser, call, next } = await openPipe(stateless);
    call(1, 'read_page');
    call(1, 'read_selection');
    expect(await next()).toMatchObject({ id: 1, error: { code: -32600 } });
    await browser.answer(READ);
    expect(await next()).toMatchObject(textResult(1, /button "Send"/));
  });

  test('a call that waits when its connection is removed is denied', async () => {
    const { gateway, browser, connectionId, call, next } = await openPipe(stateless);
    call(1, 'click', { target: 'e1' });
    await browser.answer(CARD);
    await gateway.api('DELETE', `/connections/${connectionId}`);
    expect(await next()).toMatchObject(textResult(1, /^access_denied: .*removed/));
  });

  test('a cancelled call gets no answer', async () => {
    const { browser, send, call, next } = await openPipe(stateless);
    call(1, 'read_page');
    const run = await browser.next('run');
    send(undefined, 'notifications/cancelled', { requestId: 1 });
    await browser.report(run, READ);
    send(2, 'tools/list');
    expect(await next()).toMatchObject({ id: 2 });
  });

  test('a removed connection is denied, though the site has another', async () => {
    const { gateway, siteId, connectionId, call, send, next } = await openPipe(stateless);
    send(1, 'tools/list');
    await next();
    await gateway.addConnection(siteId);
    await gateway.api('DELETE', `/connections/${connectionId}`);
    call(2, 'read_page');
    expect(await next()).toMatchObject(textResult(2, /^access_denied: .*removed/));
  });
});

describe.each([false, true])('the tools of a pipe, stateless: %s', (stateless) => {
  const CHANGED = {
    method: 'notifications/tools/list_changed',
    ...(stateless && { params: { _meta: { 'io.modelcontextprotocol/subscriptionId': 'tools' } } }),
  };
  const listing = (id: number) => ({ id, result: { tools: expect.any(Array) } });
  const hasDevtools = ({ result }: any) => result.tools.some(({ name }: any) => name === 'get_last_error');

  async function listeningPipe() {
    const pipe = await openPipe(stateless);
    if (!stateless) return pipe;
    pipe.send('tools', 'subscriptions/listen', { notifications: { toolsListChanged: true } });
    await pipe.next();
    return pipe;
  }

  test('change with its own site alone, and it is told', async () => {
    const { gateway, browser, siteId, send, next } = await listeningPipe();
    const other = await gateway.readySite('shop.example');
    await other.browser.switchDevtools(other.siteId);
    send(1, 'tools/list');
    expect(hasDevtools(await next())).toBe(false);

    await browser.switchDevtools(siteId);
    expect(await next()).toMatchObject(CHANGED);
    send(2, 'tools/list');
    expect(hasDevtools(await next())).toBe(true);
  });

  test('that changed while it had no channel are announced with the next one', async () => {
    const { server, browser, siteId, send, call, next } = await listeningPipe();
    call(1, 'read_page');
    await browser.next('run');
    server.closeAllConnections();
    expect(await next()).toMatchObject(textResult(1, /^outcome_lost/));
    await browser.switchDevtools(siteId);
    send(2, 'tools/list');
    expect([await next(), await next()]).toMatchObject([CHANGED, listing(2)]);
  });
});

test.each(['initialize', 'server/discover'])('the offline answer to %s says that the tools may change', (method) => {
  expect(offlineHandshake({ jsonrpc: '2.0', id: 1, method }).result).toMatchObject({
    capabilities: { tools: { listChanged: true } },
  });
});

test('a subscription goes on once another request has reached the gateway again', async () => {
  const { server, send, call, browser, next } = await openPipe(true);
  const acknowledged = { method: 'notifications/subscriptions/acknowledged' };
  send(1, 'subscriptions/listen', { notifications: {} });
  expect(await next()).toMatchObject(acknowledged);
  call(2, 'read_page');
  await browser.next('run');
  server.closeAllConnections();
  expect(await next()).toMatchObject(textResult(2, /^outcome_lost/));
  send(3, 'tools/list');
  expect([await next(), await next()]).toMatchObject([{ id: 3 }, acknowledged]);
});

test('bad lines get errors, and the pipe goes on', async () => {
  const { write, send, next } = await openPipe();
  const params = `{"id":9,"value":"${'x'.repeat(LIMITS.bodyBytes)}"}`;
  const cases: [string, unknown, number][] = [
    ['{"jsonrpc":', null, -32700],
    ['null', null, -32600],
    ['[]', null, -32600],
    ['{"id":3,"method":"ping"}', 3, -32600],
    [`{"jsonrpc":"2.0","id":4,"method":"tools/call","params":${params}}`, 4, -32600],
    [`{"method":"tools/call","params":${params},"jsonrpc":"2.0","id":"five"}`, 'five', -32600],
    ['{"jsonrpc":"2.0","id":6,"method":"no/such"}', 6, -32601],
    ['{"jsonrpc":"2.0","id":8,"method":"tools/list","params":5}', 8, -32600],
  ];
  for (const [line, id, code] of cases) {
    write(line);
    expect(await next()).toMatchObject({ id, error: { code } });
  }
  write('\r');
  send(7, 'ping');
  expect(await next()).toEqual({ jsonrpc: '2.0', id: 7, result: {} });
});

test('a batch is answered as a batch', async () => {
  const { write, next } = await openPipe();
  const messages = [
    { id: 1, method: 'tools/list' },
    { method: 'notifications/initialized' },
    { id: 2, method: 'ping' },
  ];
  write(JSON.stringify(messages.map((message) => ({ jsonrpc: '2.0', ...message }))));
  expect(await next()).toMatchObject([{ id: 1 }, { id: 2 }]);
});
