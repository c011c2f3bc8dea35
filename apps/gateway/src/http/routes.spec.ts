import { Controller, Get, Module, RequestMethod } from '@nestjs/common';
import { ModulesContainer, NestFactory, Reflector } from '@nestjs/core';
import { LIMITS } from '@sitebridge/protocol';
import { afterThisTest, TestGateway } from '../testing/test-gateway';
import { Audience } from './audience';
import { AudienceGuard } from './audience.guard';

interface Route {
  readonly method: string;
  readonly path: string;
  readonly audience: string | undefined;
}

/** Found in the running application, so that a new route is audited without being listed here. */
function routesOf({ running: { app } }: TestGateway): Route[] {
  const controllers = [...app.get(ModulesContainer).values()].flatMap((module) => [...module.controllers.values()]);
  return controllers.flatMap(({ metatype }) =>
    Object.getOwnPropertyNames(metatype!.prototype).flatMap((name) => {
      const handler = metatype!.prototype[name];
      const method: RequestMethod | undefined = Reflect.getMetadata('method', handler);
      if (method === undefined) return [];
      const path = `/${Reflect.getMetadata('path', metatype!)}/${Reflect.getMetadata('path', handler)}`;
      return {
        method: method === RequestMethod.ALL ? 'POST' : RequestMethod[method],
        path: path.replace(/\/+/g, '/').replace(/\/$/, ''),
        audience: new Reflector().getAllAndOverride(Audience, [handler, metatype!]),
      };
    }),
  );
}

test('every route but four is for the dashboard', async () => {
  const routes = routesOf(await TestGateway.start());
  const others = routes.filter(({ audience }) => audience !== 'dashboard');
  expect(others.map(({ audience, path }) => `${audience} ${path}`).sort()).toEqual([
    'connection /mcp/:siteId',
    'connection /mcp/:siteId/pipe',
    'public /api/health',
    'public /api/proof',
  ]);
});

test("no route takes another audience's credential, and nothing changes for trying", async () => {
  const gateway = await TestGateway.start();
  const { siteId, connectionId, identity } = await gateway.readySite();
  const before = await gateway.overview();
  const tokens = {
    none: '',
    wrong: 'f'.repeat(64),
    browser: identity.key,
    dashboard: gateway.token,
    connection: gateway.folder.connection(connectionId).read()!.token,
  };
  for (const { method, path, audience } of routesOf(gateway).filter((route) => route.audience !== 'public')) {
    for (const [holder, token] of Object.entries(tokens).filter(([name]) => name !== audience)) {
      const headers = { authorization: `Bearer ${token}` };
      const { status } = await gateway.http(method, path.replace(/:\w+/g, siteId), undefined, headers);
      expect({ path, holder, status }).toEqual({ path, holder, status: 401 });
    }
  }
  expect(await gateway.overview()).toEqual(before);
});

test('a route that names no audience is denied even to the dashboard', async () => {
  @Controller('forgotten')
  class ForgottenController {
    @Get()
    show(): string {
      return 'private';
    }
  }
  @Module({ controllers: [ForgottenController] })
  class ForgottenModule {}

  const gateway = await TestGateway.start();
  const app = await NestFactory.create(ForgottenModule, { logger: false, forceCloseConnections: true });
  afterThisTest(() => app.close());
  const providers = [...gateway.running.app.get(ModulesContainer).values()].flatMap((one) => [
    ...one.providers.values(),
  ]);
  app.useGlobalGuards(providers.map(({ instance }) => instance).find((instance) => instance instanceof AudienceGuard)!);
  await app.listen(0, '127.0.0.1');
  const headers = { authorization: `Bearer ${gateway.token}` };
  expect((await fetch(`${await app.getUrl()}/forgotten`, { headers })).status).toBe(403);
});

test('a foreign Host or Origin is refused everywhere, whatever the token', async () => {
  const gateway = await TestGateway.start();
  const foreign: Record<string, string>[] = [
    { host: `rebound.example:${gateway.port}` },
    { host: '127.0.0.1:1' },
    { origin: 'https://other.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ];
  const files = ['/', '/missing'].map((path) => ({ method: 'GET', path }));
  for (const { method, path } of [...routesOf(gateway), ...files]) {
    for (const header of foreign) {
      const headers = { authorization: `Bearer ${gateway.token}`, ...header };
      const { status } = await gateway.http(method, path, undefined, headers);
      expect({ path, header, status }).toEqual({ path, header, status: 403 });
    }
  }
  const own = { host: `localhost:${gateway.port}`, origin: `http://localhost:${gateway.port}` };
  expect((await gateway.http('GET', '/api/health', undefined, own)).body.name).toBe('sitebridge');
});

test('mistakes get JSON refusals that do not repeat the request', async () => {
  const gateway = await TestGateway.start();
  const replies = [
    await gateway.api('GET', '/private-word'),
    await gateway.api('GET', '/sites/private-word%ff/tools'),
    await gateway.api('POST', '/sites', '{"url": private-word'),
    await gateway.api('POST', '/sites', { url: 'private-word'.padEnd(LIMITS.bodyBytes) }),
  ];
  expect(replies.map(({ status, body }) => `${status} ${body.code}`)).toEqual([
    '404 not_found',
    '400 invalid_input',
    '400 invalid_input',
    '413 too_large',
  ]);
  expect(JSON.stringify(replies)).not.toContain('private-word');
  expect(replies[0]?.headers).toMatchObject({
    'content-security-policy': expect.stringMatching(/script-src 'self';.*frame-ancestors 'none'/),
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
  });
});
