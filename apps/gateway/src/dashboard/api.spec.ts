import { prove, randomHex, type Overview } from '@sitebridge/protocol';
import { SIGN_ON_WAIT_MS } from '../relay/relay.service';
import { CARD, PAGE, statusOutcome } from '../testing/scripted-browser';
import { TestGateway } from '../testing/test-gateway';

test('each body is validated, and a bad one changes nothing', async () => {
  const gateway = await TestGateway.start();
  const { siteId } = await gateway.addSite();
  const before = await gateway.overview();
  const bodies: Record<string, unknown[]> = {
    'POST /sites': [undefined, {}, { url: 7 }, { url: 'ftp://a.example' }, { url: 'a.example', ready: true }],
    [`PATCH /sites/${siteId}`]: [
      [],
      { name: null },
      { name: '🙂'.repeat(41) },
      { name: 'a\u001b[2J' },
      { origins: 'a.example' },
      { origins: [7] },
      { origins: ['*.a.example'] },
    ],
    'POST /connections': [{ name: ' ', siteIds: [siteId] }, { name: 'App', siteIds: [] }, { siteIds: [siteId] }],
    'POST /proof': [{ credential: 'dashboard', nonce: 'a:b' }, { nonce: randomHex() }],
  };
  for (const [route, list] of Object.entries(bodies)) {
    for (const sent of list) {
      const { status, body } = await gateway.api(...(route.split(' ') as [string, string]), sent);
      expect({ route, sent, status, code: body.code }).toEqual({ route, sent, status: 400, code: 'invalid_input' });
    }
  }
  expect((await gateway.api('POST', '/sites', { url: 'a.example', name: 7 })).body.message).toMatch(
    /^name must be a string/,
  );
  expect(await gateway.overview()).toEqual(before);
});

test('a site takes an address as people type it, and always keeps its own origin', async () => {
  const gateway = await TestGateway.start();
  const { body: site } = await gateway.api('POST', '/sites', { url: ' Example.com/app ', origins: ['localhost:3000'] });
  expect(site).toMatchObject({
    name: 'example.com',
    url: 'https://example.com/app',
    origins: ['https://example.com', 'http://localhost:3000'],
    ready: false,
  });
  const { body: edited } = await gateway.api('PATCH', `/sites/${site.id}`, { name: ' Shop ', origins: [] });
  expect(edited).toMatchObject({ name: 'Shop', origins: ['https://example.com'] });
});

test("no other connection takes the place of a site's first", async () => {
  const gateway = await TestGateway.start();
  const { siteId, connectionId } = await gateway.addSite();
  const second = await gateway.addConnection(siteId);
  const [older, newer] = gateway.folder.connections();
  expect([older?.firstFor, newer?.firstFor]).toEqual([[siteId], []]);
  expect(newer!.createdAt).toBeGreaterThan(older!.createdAt);
  await gateway.api('DELETE', `/connections/${connectionId}`);
  expect(gateway.folder.connections()).toMatchObject([{ id: second, firstFor: [] }]);
});

test('a connection lasts as long as one of its sites', async () => {
  const gateway = await TestGateway.start();
  const [mail, shop] = [await gateway.addSite(), await gateway.addSite('shop.example')];
  const both = gateway.folder.connection(await gateway.addConnection(mail.siteId, shop.siteId));
  await gateway.api('DELETE', `/sites/${mail.siteId}`);
  expect(both.read()?.siteIds).toEqual([shop.siteId]);
  await gateway.api('DELETE', `/sites/${shop.siteId}`);
  expect(both.read()).toBeUndefined();
  expect((await gateway.overview()).connections).toEqual([]);
  expect((await gateway.api('POST', '/connections', { name: 'App', siteIds: [shop.siteId] })).status).toBe(404);
});

test('the gateway proves that it holds a token without showing it', async () => {
  const gateway = await TestGateway.start();
  const { connectionId } = await gateway.addSite();
  const nonce = randomHex();
  const tokens = { dashboard: gateway.token, [connectionId]: gateway.folder.connection(connectionId).read()!.token };
  for (const [credential, token] of Object.entries(tokens)) {
    const proof = await prove(token, { prover: 'gateway', port: gateway.port, nonces: [nonce] });
    expect((await gateway.http('POST', '/api/proof', { credential, nonce })).body).toEqual({ proof });
  }
  const unknown = await gateway.http('POST', '/api/proof', { credential: 'c0', nonce });
  expect(unknown).toMatchObject({ status: 401, body: { code: 'access_denied' } });
});

test('the check of a site names the step that is still missing', async () => {
  const gateway = await TestGateway.start();
  const { siteId } = await gateway.addSite();
  const check = async () => (await gateway.api('POST', `/sites/${siteId}/ready`)).body;
  expect((await check()).message).toMatch(/^No browser is paired/);
  const identity = await gateway.pair();
  const first = await gateway.signOn(identity);
  expect((await check()).message).toMatch(/Allow & open/);

  await first.allow(siteId);
  await first.hangUp();
  const offline = check();
  await gateway.clock.waiting(SIGN_ON_WAIT_MS);
  gateway.clock.advance(SIGN_ON_WAIT_MS);
  expect((await offline).code).toBe('browser_offline');

  const browser = await gateway.signOn(identity);
  const checkWith = (tab: 'none' | 'away' | 'open') => Promise.all([check(), browser.answer(statusOutcome(tab))]);
  expect((await checkWith('none'))[0].code).toBe('tab_closed');
  expect((await checkWith('away'))[0].code).toBe('origin_not_allowed');
  expect((await gateway.overview()).sites[0]?.ready).toBe(false);
  expect(await checkWith('open')).toMatchObject([
    { site: { ready: true }, page: PAGE },
    { ticket: { connectionId: null }, steps: [{ do: 'status' }] },
  ]);
});

test('the event stream follows cards and browsers, and holds no secret', async () => {
  const gateway = await TestGateway.start();
  const site = await gateway.readySite();
  const headers = { authorization: `Bearer ${gateway.token}` };
  const { body } = await fetch(`${gateway.running.url}/api/events`, { headers });
  const reader = body!.pipeThrough(new TextDecoderStream()).getReader();
  let received = '';
  const until = async (test: (overview: Overview) => unknown): Promise<void> => {
    do received += (await reader.read()).value;
    while (!received.endsWith('\n\n') || !test(JSON.parse(received.slice(received.lastIndexOf('data: ') + 6))));
  };
  await until(({ browsers }) => browsers[0]?.online);
  await Promise.all([(await gateway.aiApp(site)).call('click', { target: 'e1' }), site.browser.answer(CARD)]);
  await until(({ sites }) => sites[0]?.waitingCards === 1);
  await site.browser.hangUp();
  await until(({ browsers, sites }) => !browsers[0]?.online && sites[0]?.presence === null);
  await reader.cancel();
  expect(received).not.toMatch(/[\da-f]{64}/);
});
