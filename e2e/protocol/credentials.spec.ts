import { idOf } from '../support/ai';
import { expect } from '../support/fixtures';
import { test, type Credential, type LiveSite } from './deployment';
import { bearer, exchange } from './exchange';
import { initialize, sessionCalls, statelessCall } from './mcp-calls';
import { RelaySocket } from './relay-socket';
import { declaredRoutes, restRoutes } from './routes';

function statusAt(site: LiveSite, { connection }: Credential) {
  if (!connection) return 401;
  return connection.sites.includes(site) ? 200 : 403;
}

test('only the dashboard token opens the REST routes', async ({ gateway, deployment }) => {
  const routes = restRoutes(deployment);
  const mcpRoutes = ['ALL /mcp/:siteId', 'POST /mcp/:siteId/pipe'];
  expect([...routes.map(({ name }) => name), ...mcpRoutes].sort()).toEqual(declaredRoutes().sort());
  const before = await gateway.api('GET', '/overview');
  const secrets = deployment.credentials.flatMap(({ secret }) => secret ?? []);

  for (const { name, secret } of deployment.credentials.filter(({ name }) => name !== 'dashboard')) {
    for (const route of routes) {
      const { status, text } = await exchange(gateway.url, route, bearer(secret));
      expect(status, `${name} on ${route.name}`).toBe(route.isPublic ? route.status : 401);
      expect(secrets.filter((other) => text.includes(other))).toEqual([]);
    }
  }
  expect(await gateway.api('GET', '/overview')).toEqual(before);

  for (const route of routes) {
    const { status } = await exchange(gateway.url, route, bearer(gateway.token));
    expect(status, `dashboard on ${route.name}`).toBe(route.status);
  }
});

test("only a site's own connections read it, in either revision of MCP", async ({ gateway, deployment }) => {
  const { north, south, credentials } = deployment;
  for (const site of [north, south]) {
    for (const credential of credentials) {
      const headers = bearer(credential.secret);
      const opened = await exchange(gateway.url, initialize(site.id), headers);
      const session = sessionCalls(site.id, String(opened.headers['mcp-session-id']));
      const reads = { 2025: session.read, 2026: statelessCall(site.id, 'read_page') };
      const expected = statusAt(site, credential);
      expect(opened.status, `${credential.name} starts a session on ${site.name}`).toBe(expected);
      const channel = await exchange(gateway.url, { method: 'POST', path: `/mcp/${site.id}/pipe` }, headers);
      expect(channel.status, `${credential.name} opens a pipe's channel on ${site.name}`).toBe(expected);

      for (const [revision, read] of Object.entries(reads)) {
        const { status, text } = await exchange(gateway.url, read, headers);
        const seen = [north, south].filter(({ marker }) => text.includes(marker)).map(({ name }) => name);
        expect({ status, seen }, `${credential.name} reads ${site.name} in ${revision}`).toEqual({
          status: expected,
          seen: expected === 200 ? [site.name] : [],
        });
      }
    }
  }
});

test('a session serves only the connection and site that started it', async ({ gateway, deployment }) => {
  const { north, south, credentials, named } = deployment;
  const owner = named('two-site connection');
  const opened = await exchange(gateway.url, initialize(north.id), bearer(owner.secret));
  const sessionId = String(opened.headers['mcp-session-id']);

  for (const site of [north, south]) {
    for (const credential of credentials.filter((other) => other !== owner || site !== north)) {
      const admitted = statusAt(site, credential);
      for (const call of Object.values(sessionCalls(site.id, sessionId))) {
        const { status } = await exchange(gateway.url, call, bearer(credential.secret));
        expect(status, `${credential.name}: ${call.method} on ${site.name}`).toBe(admitted === 200 ? 404 : admitted);
      }
    }
  }
  const { text } = await exchange(gateway.url, sessionCalls(north.id, sessionId).read, bearer(owner.secret));
  expect(text).toContain(north.marker);
});

test.describe(() => {
  test.use({ approvalWait: 0 });

  test('only its own connection and site know an action', async ({ deployment, gateway, connect, person }) => {
    const { north, south, credentials, named } = deployment;
    const owner = named('two-site connection');
    const ai = await connect({ id: north.id, connectionId: owner.connection!.id });
    const asked = await ai.call('click', { target: 'button "Send"' });
    expect(asked).toMatch(/^approval_required/);
    const id = idOf(asked);

    async function expectUnknownToOthers() {
      for (const { name, secret, connection } of credentials) {
        for (const site of connection?.sites ?? []) {
          if (name === owner.name && site === north) continue;
          const other = await connect({ id: site.id, connectionId: connection!.id });
          expect(await other.call('action_status', { id }), `${name} on ${site.name}`).toMatch(/^not_found/);
          expect(await other.call('site_status'), `${name} on ${site.name}`).not.toContain(id);
          const { text } = await exchange(gateway.url, statelessCall(site.id, 'action_status', { id }), bearer(secret));
          expect(JSON.parse(text).result.content[0].text, `${name} on ${site.name}`).toMatch(/^not_found/);
        }
      }
    }

    await expectUnknownToOthers();
    await person.press('Approve');
    expect(await ai.outcome(asked)).toMatch(/^completed/);
    await expectUnknownToOthers();
    expect([north.server.reports, south.server.reports]).toEqual([['sent'], []]);
  });
});

test('on the relay, only a live code pairs and only a key signs on', async ({ gateway, chrome, deployment }) => {
  const { credentials, browser } = deployment;
  async function attempt(secret: string | undefined, send: (relay: RelaySocket) => Promise<any>) {
    const origin = `chrome-extension://${chrome.extensionId}`;
    const relay = await RelaySocket.open(gateway.url, { origin, ...bearer(secret) });
    const { event, data } = await send(relay).finally(() => relay.close());
    return event === 'refused' ? data.code : event;
  }
  const before = await gateway.api('GET', '/overview');

  for (const { name, secret } of credentials) {
    expect(await attempt(secret, (relay) => relay.ask('unpair', {})), `${name} as a header`).toBe('access_denied');
    if (name === 'browser key') continue;
    const signOn = (relay: RelaySocket) => relay.signOn(browser.browserId, secret ?? '');
    expect(await attempt(secret, signOn), `${name} as a key`).toBe('access_denied');
  }
  expect(await gateway.api('GET', '/overview')).toEqual(before);

  const pairWith = (code = '') => attempt(code, (relay) => relay.ask('pair', { code, name: 'Other browser' }));
  const { secret: liveCode } = deployment.named('pairing code');
  expect(await pairWith(liveCode)).toBe('paired');
  for (const { name, secret } of credentials) {
    // Wrong tries use a code up, and with none out every try would fail anyway.
    await gateway.api('POST', '/pairing-codes');
    expect(await pairWith(secret), `${name} as a code`).toBe('access_denied');
  }
  expect((await gateway.api('GET', '/overview')).browsers).toHaveLength(2);

  // Last, because it takes the extension's place.
  expect(await attempt(undefined, (relay) => relay.signOn(browser.browserId, browser.key))).toBe('sites');
});
