import { EXTENSION_ORIGIN, randomHex } from '@sitebridge/protocol';
import { SitesService } from '../sites/sites.service';
import { CARD, DONE, READ } from '../testing/scripted-browser';
import { TestGateway } from '../testing/test-gateway';
import { SIGN_ON_MS, SILENCE_MS } from './link';
import { RelayService, SIGN_ON_WAIT_MS } from './relay.service';

test("only the extension's Origin, on the gateway's own Host, may upgrade", async () => {
  const gateway = await TestGateway.start();
  const upgrade = {
    connection: 'Upgrade',
    upgrade: 'websocket',
    'sec-websocket-version': '13',
    'sec-websocket-key': Buffer.alloc(16).toString('base64'),
  };
  const attempts: [string, Record<string, string>][] = [
    ['/relay', {}],
    ['/relay', { origin: gateway.running.url }],
    ['/relay', { origin: 'chrome-extension://another' }],
    ['/relay', { origin: EXTENSION_ORIGIN, host: `rebound.example:${gateway.port}` }],
    ['/elsewhere', { origin: 'https://other.example' }],
  ];
  for (const [path, headers] of attempts) {
    const reply = await gateway.http('GET', path, undefined, { ...upgrade, ...headers });
    expect(reply).toMatchObject({ status: 403, body: { code: 'access_denied' } });
  }
});

test('a socket without the key learns and changes nothing', async () => {
  const gateway = await TestGateway.start();
  const { identity, browser } = await gateway.readySite();
  const before = await gateway.overview();
  const [unproved, echoing, silent] = [await gateway.dial(), await gateway.dial(), await gateway.dial()];
  const hello = { browserId: identity.browserId, nonce: randomHex(), version: '0.1.0' };
  unproved.send('hello', hello);
  unproved.send('unpair', {});
  echoing.send('hello', hello);
  echoing.send('prove', { proof: (await echoing.next('challenge')).proof });
  await Promise.all([unproved.closed, echoing.closed]);
  gateway.clock.advance(SIGN_ON_MS);
  await silent.closed;
  for (const stranger of [unproved, echoing, silent]) {
    expect(stranger.take('refused')).toMatchObject([{ code: 'access_denied' }]);
    expect(stranger.take('sites')).toEqual([]);
  }
  await browser.settle();
  expect(await gateway.overview()).toEqual(before);
});

test('a malformed message is refused by its cause, and the socket goes on working', async () => {
  const gateway = await TestGateway.start();
  const { browser } = await gateway.readySite();
  const before = await gateway.overview();
  const messages: [string | Buffer, RegExp][] = [
    ['private-word', /not JSON/],
    [Buffer.from([0xff, 0]), /not JSON/],
    ['null', /the message is invalid/],
    ['{"event":"private-word","data":{}}', /event is unknown/],
    ['{"event":"malformed","data":{"code":"private-word"}}', /event is unknown/],
    ['{"event":"presence","data":{"sites":"private-word"}}', /data\.sites is invalid/],
  ];
  for (const [payload, cause] of messages) {
    browser.socket.send(payload);
    const { message } = await browser.next('refused');
    expect(message).toMatch(cause);
    expect(message).not.toContain('private-word');
  }
  await browser.settle();
  expect(await gateway.overview()).toEqual(before);
});

test('a newer socket replaces the older, and a silent one is dropped', async () => {
  const gateway = await TestGateway.start();
  const { browser: older, identity } = await gateway.readySite();
  const newer = await gateway.signOn(identity);
  await older.closed;
  gateway.clock.advance(SILENCE_MS - 1);
  await newer.settle();
  expect((await gateway.overview()).browsers[0]?.online).toBe(true);
  gateway.clock.advance(SILENCE_MS);
  await newer.closed;
  expect((await gateway.overview()).browsers[0]?.online).toBe(false);
});

test('a site belongs to the first browser that lists it, until that one stops', async () => {
  const gateway = await TestGateway.start();
  const { siteId } = await gateway.addSite();
  const identities = [await gateway.pair(), await gateway.pair()] as const;
  const [first, second] = [await gateway.signOn(identities[0]), await gateway.signOn(identities[1])];
  const owner = async () => (await gateway.overview()).sites[0]?.browserId;
  await first.allow(siteId);
  await second.allow(siteId);
  await second.allow();
  expect(await owner()).toBe(identities[0].browserId);
  await first.allow();
  await second.settle();
  expect(await owner()).toBeNull();
  expect(second.take('sites').map(({ sites }) => sites.length)).toEqual([1, 0, 1]);
});

test('a site that was put in a browser stays there while it waits to be allowed', async () => {
  const gateway = await TestGateway.start();
  const { siteId } = await gateway.addSite();
  const identity = await gateway.pair();
  await gateway.running.app.get(SitesService).assign(siteId, identity.browserId);
  await (await gateway.signOn(identity)).allow();
  expect((await gateway.overview()).sites[0]?.browserId).toBe(identity.browserId);
});

test("a browser can neither end nor invent an action on another's site", async () => {
  const gateway = await TestGateway.start();
  const [mail, shop] = [await gateway.readySite(), await gateway.readySite('shop.example')];
  const ai = await gateway.aiApp(mail);
  const [, { ticket }] = await Promise.all([ai.call('click', { target: 'e1' }), mail.browser.answer(CARD)]);
  await shop.browser.report({ ticket }, DONE);
  await shop.browser.report({ ticket: { ...ticket, id: 'a0' } }, DONE);
  expect(await ai.call('action_status', { id: ticket.id })).toMatch(/^approval_required/);
  expect(await ai.call('action_status', { id: 'a0' })).toMatch(/^error not_found/);
});

test('a call wakes an offline browser, and is sent only after its sync', async () => {
  const gateway = await TestGateway.start();
  const site = await gateway.readySite();
  await site.browser.hangUp();
  const woken: string[] = [];
  gateway.running.app.get(RelayService).wakeWith(async (browserId) => woken.push(browserId));
  const result = (await gateway.aiApp(site)).call('read_page');
  await gateway.clock.waiting(SIGN_ON_WAIT_MS);
  expect(woken).toEqual([site.identity.browserId]);

  const browser = await gateway.dial();
  await browser.prove(site.identity);
  await browser.settle();
  expect(browser.take('run')).toEqual([]);
  browser.send('sync', { actions: [] });
  await browser.answer(READ);
  expect(await result).toMatch(/^page "Inbox"/);
});
