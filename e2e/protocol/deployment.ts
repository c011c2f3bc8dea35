import { randomBytes } from 'node:crypto';
import { test as base, type SharedSite } from '../support/fixtures';
import type { Gateway } from '../support/gateway';
import type { WebServer } from '../support/web-server';

export interface LiveSite extends SharedSite {
  readonly server: WebServer;
  /** On this site's page and no other. */
  readonly marker: string;
}

export interface Credential {
  readonly name: string;
  readonly secret: string | undefined;
  /** Present for a connection that still exists. */
  readonly connection?: { readonly id: string; readonly sites: readonly LiveSite[] };
}

/** Two sites open in the real extension, and one of each kind of credential. */
export interface Deployment {
  readonly north: LiveSite;
  readonly south: LiveSite;
  readonly browser: { readonly browserId: string; readonly key: string };
  readonly credentials: readonly Credential[];
  named(name: string): Credential;
}

/** The address and headers that an AI app is given. */
export async function httpConfig(gateway: Gateway, connectionId: string, siteId: string) {
  const { http } = await gateway.api('GET', `/connections/${connectionId}/config/${siteId}`);
  return Object.values<{ url: string; headers: Record<string, string> }>(http.mcpServers)[0]!;
}

async function connectionTo(gateway: Gateway, name: string, sites: LiveSite[], existing?: string) {
  const siteIds = sites.map(({ id }) => id);
  const id: string = existing ?? (await gateway.api('POST', '/connections', { name, siteIds })).id;
  const { headers } = await httpConfig(gateway, id, siteIds[0]!);
  return { name, secret: new Headers(headers).get('authorization')!.replace('Bearer ', ''), connection: { id, sites } };
}

export const test = base.extend<{ deployment: Deployment }>({
  deployment: async ({ gateway, chrome, serve, share }, use) => {
    const open = async (name: string): Promise<LiveSite> => {
      const server = await serve(`${name}.test`);
      const marker = `Ledger of the ${name}`;
      server.page('/', `<h1>${marker}</h1><button onclick="report('sent')">Send</button>`);
      return { ...(await share({ name, url: server.origin })), server, marker };
    };
    const north = await open('north');
    const south = await open('south');
    const { pairing } = await chrome.panel.evaluate(() => (globalThis as any).chrome.storage.local.get('pairing'));
    const removed = await connectionTo(gateway, 'removed connection', [north, south]);
    await gateway.api('DELETE', `/connections/${removed.connection.id}`);

    const credentials: Credential[] = [
      { name: 'none', secret: undefined },
      { name: 'garbage', secret: randomBytes(32).toString('hex') },
      { name: 'dashboard', secret: gateway.token },
      await connectionTo(gateway, 'north connection', [north], north.connectionId),
      await connectionTo(gateway, 'second north connection', [north]),
      await connectionTo(gateway, 'south connection', [south], south.connectionId),
      await connectionTo(gateway, 'two-site connection', [north, south]),
      { name: removed.name, secret: removed.secret },
      { name: 'browser key', secret: pairing.key },
      { name: 'pairing code', secret: (await gateway.api('POST', '/pairing-codes')).code },
    ];
    const named = (wanted: string) => credentials.find(({ name }) => name === wanted)!;
    await use({ north, south, browser: pairing, credentials, named });
  },
});
