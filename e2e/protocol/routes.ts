import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ROOT } from '../support/gateway';
import type { Call } from './exchange';
import type { Deployment } from './deployment';

export interface Route extends Call {
  /** As the gateway declares it, such as `DELETE /api/sites/:id`. */
  readonly name: string;
  readonly isPublic: boolean;
  /** What the dashboard gets. */
  readonly status: number;
}

/** A valid request for each REST route, ordered so that the dashboard can send them all. */
export function restRoutes({ north, browser }: Deployment): Route[] {
  const route = (name: string, status: number, ids: string[] = [], body?: unknown): Route => {
    const [method, pattern] = name.split(' ') as [string, string];
    return { name, status, method, path: pattern.replace(/:\w+/g, () => ids.shift()!), body, isPublic: false };
  };
  const proof = { credential: 'dashboard', nonce: '0'.repeat(32) };
  const tool = { name: 'dismiss_banner', description: '', source: 'recording', params: [], steps: [{ do: 'dismiss' }] };
  return [
    { ...route('GET /api/health', 200), isPublic: true },
    { ...route('POST /api/proof', 200, [], proof), isPublic: true },
    route('GET /api/overview', 200),
    route('GET /api/events', 200),
    route('POST /api/pairing-codes', 201),
    route('POST /api/sites', 201, [], { url: 'http://added.test/' }),
    route('PATCH /api/sites/:id', 200, [north.id], { name: 'Renamed' }),
    route('POST /api/sites/:id/ready', 200, [north.id]),
    route('GET /api/sites/:id/tools', 200, [north.id]),
    route('GET /api/sites/:id/site-tools', 200, [north.id]),
    route('GET /api/sites/:id/export', 200, [north.id]),
    route('POST /api/sites/:id/import', 200, [north.id], { format: 'sitebridge-tools', version: 1, tools: [tool] }),
    route('PATCH /api/sites/:id/site-tools/:name', 200, [north.id, tool.name], { pinned: true }),
    route('DELETE /api/sites/:id/site-tools/:name', 204, [north.id, tool.name]),
    route('PUT /api/sites/:id/site-tools/:name', 404, [north.id, tool.name], { tool }),
    route('POST /api/sites/:id/site-tools/:name/test', 404, [north.id, tool.name], { args: {} }),
    route('POST /api/connections', 201, [], { name: 'Added', siteIds: [north.id] }),
    route('GET /api/connections/:id/config/:siteId', 200, [north.connectionId, north.id]),
    route('DELETE /api/connections/:id', 204, [north.connectionId]),
    route('DELETE /api/sites/:id', 204, [north.id]),
    // After the site is gone, so that the request gets past the guard and still starts no Chrome.
    route('POST /api/sites/:id/managed-browser', 404, [north.id]),
    route('POST /api/sites/:id/discover', 404, [north.id]),
    route('DELETE /api/browsers/:id', 204, [browser.browserId]),
    route('POST /api/stop', 204),
  ];
}

/** Read from the gateway's controllers, so that a route which the tests do not know fails them. */
export function declaredRoutes(): string[] {
  const folder = join(ROOT, 'apps/gateway/src');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /(?<!\.spec)\.ts$/.test(name),
  );
  return files.flatMap((file) => {
    const source = readFileSync(join(folder, file), 'utf8');
    const decorators = source.matchAll(/@(Controller|Get|Post|Put|Patch|Delete|Head|Options|All|Sse)\('?([^')]*)/g);
    let prefix = '';
    return [...decorators].flatMap(([, kind, path]) => {
      if (kind !== 'Controller') return `${kind!.toUpperCase()} ${posix.join('/', prefix, path!)}`;
      prefix = path!;
      return [];
    });
  });
}
