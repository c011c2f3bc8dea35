import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SiteTool } from '@sitebridge/protocol';
import type { Site } from '../support/fixtures';
import { expect, test } from './fixtures';

function serveOrders(site: Site): SiteTool {
  const orders = JSON.stringify([
    { id: 1, buyer: 'Ada' },
    { id: 2, buyer: 'Grace' },
  ]);
  site.route('/api/orders', (response) => response.writeHead(200, { 'content-type': 'application/json' }).end(orders));
  const request = { method: 'GET', url: `${site.origin}/api/orders` } as const;
  return {
    name: 'list_orders',
    description: '',
    source: 'traffic',
    params: [],
    steps: [{ do: 'fetch', request, fields: ['id', 'buyer'] }],
  };
}

test('a tool is off until it is enabled, and off again once it is edited or imported', async ({
  site,
  ai,
  gateway,
  person,
  scratch,
  importTools,
  enable,
}) => {
  const tool = serveOrders(site);
  const path = `/sites/${site.id}/site-tools/list_orders`;
  const run = () => ai.call('run_site_tool', { name: 'list_orders' });
  const reads = () => site.requests.filter((line) => line.includes('/api/orders')).length;
  await importTools([tool]);
  expect(await run()).toMatch(/^access_denied: list_orders is off/);
  const trial = gateway.api('POST', `${path}/test`, {});
  await person.press('Decline');
  expect((await trial).state).toBe('declined');
  expect(reads()).toBe(0);

  await enable('list_orders');
  expect(await run()).toContain('Grace');
  const outcome = await gateway.api('POST', `${path}/test`, {});
  expect(outcome.state).toBe('completed');
  expect(JSON.stringify(outcome)).not.toContain('Grace');

  await gateway.api('PUT', path, { tool: { ...tool, description: 'Open orders ✓' } });
  expect(await run()).toMatch(/^access_denied/);
  await enable('list_orders');
  const file = join(scratch, 'tools.json');
  await writeFile(file, `\uFEFF${JSON.stringify(await gateway.cli('site', 'export', site.id))}`, 'utf16le');
  await gateway.api('DELETE', path);
  expect((await gateway.cli('site', 'import', site.id, file)).imported).toEqual(['list_orders']);
  expect(await run()).toMatch(/^access_denied/);
  expect((await gateway.cli('site', 'tools', site.id)).at(-1)).toMatchObject({
    enabled: false,
    tool: { description: 'Open orders ✓' },
  });
  expect(reads()).toBe(2);
});

test('a pinned tool is an MCP tool over HTTP and stdio, while it is enabled', async ({
  site,
  connect,
  gateway,
  chrome,
  importTools,
  enable,
}) => {
  const apps = [await connect(site, 'http'), await connect(site, 'stdio')];
  await importTools([serveOrders(site)]);
  await gateway.api('PATCH', `/sites/${site.id}/site-tools/list_orders`, { pinned: true });
  for (const app of apps) expect(await app.toolNames()).not.toContain('list_orders');
  await enable('list_orders');
  for (const app of apps) {
    await expect.poll(() => app.toolChanges).toBe(1);
    expect(await app.toolNames()).toContain('list_orders');
    const reply = await app.call('list_orders', { where: ['id = 2'] });
    expect([reply.includes('Grace'), reply.includes('Ada')]).toEqual([true, false]);
  }
  await chrome.enableTools(site.name, ['list_orders'], false);
  for (const app of apps) {
    await expect.poll(() => app.toolChanges).toBe(2);
    expect(await app.toolNames()).not.toContain('list_orders');
  }
});

test('a specification of 500 operations is imported after a card, and searched in one small reply', async ({
  site,
  ai,
  gateway,
  person,
  chrome,
  scratch,
  toolsOf,
}) => {
  const things = 'order invoice customer product supplier shipment payment refund coupon review'.split(' ');
  const parts = ['', ...'note label file event link rule line task alert'.split(' ')];
  const nouns = things.flatMap((thing) => parts.map((part) => [thing, part].filter(Boolean).join('_')));
  const record = '{ type: object, properties: { id: { type: integer }, title: { type: string } } }';
  const content = (schema: string) => `content: { application/json: { schema: ${schema} } }`;
  const answer = (schema: string) => `responses: { 200: { description: OK, ${content(schema)} } }`;
  const paths = nouns.map(
    (noun) => `
  /api/${noun}s:
    get: { operationId: list_${noun}s, ${answer(`{ type: array, items: ${record} }`)} }
    post: { operationId: create_${noun}, requestBody: { ${content(record)} }, ${answer(record)} }
  /api/${noun}s/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: integer } }]
    get: { operationId: get_${noun}, ${answer(record)} }
    patch: { operationId: update_${noun}, requestBody: { ${content(record)} }, ${answer(record)} }
    delete: { operationId: delete_${noun}, ${answer(record)} }`,
  );
  serveOrders(site);
  const file = join(scratch, 'openapi.yaml');
  await writeFile(file, `\uFEFFopenapi: 3.0.3\npaths:${paths.join('')}\n`.replaceAll('\n', '\r\n'));
  expect((await gateway.cli('site', 'import', site.id, file)).waiting).toBe(true);
  expect(await toolsOf()).toEqual([]);
  await person.press('Approve');
  await expect.poll(async () => (await toolsOf()).length).toBe(500);

  expect(await ai.call('list_site_tools', { query: 'list orders' })).toMatch(/side panel\.\npage\noff: list_orders /);
  await (
    await chrome.siteTools(site.name)
  )
    .getByRole('button', { name: /^Enable/ })
    .first()
    .click();
  await expect.poll(async () => (await toolsOf()).filter(({ enabled }) => enabled).length).toBe(200);
  const reply = await ai.call('list_site_tools', { query: 'find orders' });
  expect(reply).toContain('page\nlist_orders() → id, title\n');
  expect(reply.length).toBeLessThan(600);
  expect(await ai.call('run_site_tool', { name: 'list_orders' })).toMatch(/^2\b/m);

  await writeFile(file, 'openapi: [');
  await expect(gateway.cli('site', 'import', site.id, file)).rejects.toThrow(/broken at line 1/);
});
