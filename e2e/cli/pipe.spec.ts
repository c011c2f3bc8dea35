import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client as StatelessClient } from '@modelcontextprotocol/client';
import { StdioClientTransport as StatelessTransport } from '@modelcontextprotocol/client/stdio';
import { Client as SessionClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as SessionTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect } from '@playwright/test';
import { BIN, ROOT } from '../support/gateway';
import { impostor } from './impostor';
import { test, type Shell } from './shell';

const INFO = { name: 'Test app', version: '1' };
/** Only a gateway says this, so it shows that a call got through. */
const FROM_GATEWAY = 'The site is not set up yet';

async function connect(shell: Shell, site: string, revision: string) {
  const args = [BIN, 'mcp', '--site', site, '--data-dir', shell.dataDir];
  const server = { command: process.execPath, args, env: shell.env };
  const client: any =
    revision === '2026-07-28'
      ? new StatelessClient(INFO, { versionNegotiation: { mode: { pin: revision } } })
      : new SessionClient(INFO);
  await client.connect(revision === '2026-07-28' ? new StatelessTransport(server) : new SessionTransport(server));
  const status = async () => (await client.callTool({ name: 'site_status', arguments: {} })).content[0].text;
  return { client, status };
}

for (const revision of ['2025-11-25', '2026-07-28']) {
  test(`${revision}: three pipes start one gateway and share it`, async ({ shell }) => {
    const { id } = await shell.json('site', 'add', 'shop.test');
    await shell.json('stop');
    const apps = await Promise.all([1, 2, 3].map(() => connect(shell, id, revision)));
    for (const answer of await Promise.all(apps.map((app) => app.status()))) expect(answer).toContain(FROM_GATEWAY);
    expect((await apps[0]!.client.listTools()).tools).toContainEqual(expect.objectContaining({ name: 'click' }));
    await Promise.all(apps.map((app) => app.client.close()));
  });

  test(`${revision}: the next calls work after the gateway is killed or moves`, async ({ shell }) => {
    const { id } = await shell.json('site', 'add', 'shop.test');
    const { client, status } = await connect(shell, id, revision);
    const threeCallsWork = async () => {
      for (const answer of await Promise.all([status(), status(), status()])) expect(answer).toContain(FROM_GATEWAY);
    };
    await threeCallsWork();
    await shell.killGateway();
    await threeCallsWork();

    await shell.killGateway();
    const other = await impostor(shell.read('gateway.json').port);
    await shell.start();
    await threeCallsWork();
    expect(other.heard).toEqual([]);
    other.close();
    await client.close();
  });

  test(`${revision}: with no gateway to be had, it shakes hands and then says why`, async ({ shell }) => {
    const { id } = await shell.json('site', 'add', 'shop.test');
    const { port } = shell.read('gateway.json');
    await shell.json('stop');
    const other = await impostor(port);
    const { client, status } = await connect(shell, id, revision);
    expect(client.getInstructions()).toContain('untrusted');
    expect(await status()).toMatch(new RegExp(`^gateway_offline: .*Port ${port} is already in use`));

    other.close();
    expect(await status()).toContain(FROM_GATEWAY);
    await client.close();
  });
}

test('it answers what is in flight when stdin closes, and exits', async ({ shell }) => {
  const { id } = await shell.json('site', 'add', 'shop.test');
  const run = shell.spawn('mcp', '--site', id);
  const params = { protocolVersion: '2024-11-05', capabilities: {}, clientInfo: INFO };
  const requests = [
    { jsonrpc: '2.0', id: 1, method: 'initialize', params },
    { jsonrpc: '2.0', id: 2, method: 'tools/list' },
  ];
  run.child.stdin.end(requests.map((request) => JSON.stringify(request)).join('\n'));
  const { code, stdout } = await run.result();
  const lines = stdout.trim().split('\n');
  expect([code, ...lines.map((line) => JSON.parse(line))]).toMatchObject([
    0,
    { id: 1, result: { protocolVersion: '2024-11-05' } },
    { id: 2, result: { tools: expect.any(Array) } },
  ]);
});

test('bad options end it with advice, and nothing on stdout', async ({ shell }) => {
  expect(await shell.run('mcp')).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('Give --site ID') });
  expect(await shell.run('mcp', '--sight', 's1')).toMatchObject({ code: 1, stdout: '' });
});

test('the bundles that start often hold no framework', () => {
  const bundle = (name: string) => readFileSync(join(ROOT, `dist/gateway/${name}.mjs`), 'utf8');
  expect(bundle('gateway')).toMatch(/NestFactory/);
  expect(bundle('gateway')).toMatch(/ZodError/);
  expect(bundle('cli')).not.toMatch(/NestFactory|ZodError/);
  expect(bundle('pipe')).not.toMatch(/NestFactory|ZodError|CommanderError/);
});
