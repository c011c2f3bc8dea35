import type { IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { LIMITS } from '@sitebridge/protocol';
import { READ, RUNNING } from '../testing/scripted-browser';
import { afterThisTest, TestGateway } from '../testing/test-gateway';
import { McpEndpoint } from './mcp-endpoint';
import { serveStdio } from './serve-stdio';

const CLIENT = { name: 'Test app', version: '1' };
const ENVELOPE = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientInfo': CLIENT,
  'io.modelcontextprotocol/clientCapabilities': {},
};

async function openPipe(stateless = false) {
  const gateway = await TestGateway.start();
  const site = await gateway.readySite();
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serveStdio(new McpEndpoint(gateway.folder, { site: site.siteId }), input, output);
  afterThisTest(() => Promise.all([input.end(), served]));

  const lines = createInterface(output)[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value);
  const write = (line: string) => input.write(`${line}\n`);
  const send = (id: number | undefined, method: string, params: object = {}) =>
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

test('a session that the gateway has ended is renewed unseen', async () => {
  const { gateway, server, siteId, send, next } = await openPipe();
  const requests: IncomingMessage[] = [];
  server.on('request', (request: IncomingMessage) => requests.push(request));
  send(1, 'tools/list');
  await next();
  const { headers } = requests.find((request) => request.headers['mcp-session-id'])!;
  const own = { authorization: headers.authorization!, 'mcp-session-id': String(headers['mcp-session-id']) };
  expect((await gateway.http('DELETE', `/mcp/${siteId}`, undefined, own)).status).toBe(200);
  send(2, 'tools/list');
  expect(await next()).toMatchObject({ id: 2, result: { tools: expect.any(Array) } });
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
