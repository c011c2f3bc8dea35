import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { BIN } from '../support/gateway';
import { impostor } from './impostor';
import { isAlive, test } from './shell';

for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  test(`start prints one line, and ends cleanly on ${signal}`, async ({ shell }) => {
    const { run, url, setupLink } = await shell.start();
    expect(await shell.json('status')).toMatchObject({ running: true, url, setupLink });
    run.child.kill(signal);
    expect(await run.result()).toEqual({ code: 0, stdout: `${JSON.stringify({ url, setupLink })}\n`, stderr: '' });
  });
}

test('start opens the setup link on the desktop', async ({ shell }) => {
  test.skip(process.platform !== 'linux', 'Only Linux finds its opener by PATH.');
  writeFileSync(join(shell.home, 'xdg-open'), '#!/bin/sh\nprintf \'"%s"\' "$1" > "$HOME/data/opened"', { mode: 0o755 });
  Object.assign(shell.env, { DISPLAY: ':unused', PATH: `${shell.home}:${shell.env['PATH']}` });
  const { setupLink } = await shell.spawn('start', '--port', '0', '--json').firstJson();
  await expect(() => expect(shell.read('opened')).toBe(setupLink)).toPass();
});

test('a subcommand starts the gateway in the background, and stop ends it', async ({ shell }) => {
  expect(await shell.json('site', 'list')).toEqual([]);
  const { pid } = shell.read('gateway.json');
  expect(await shell.json('stop')).toEqual({ stopped: true });
  await expect.poll(() => isAlive(pid)).toBe(false);
});

test('status, stop, doctor and extension start nothing', async ({ shell }) => {
  expect(await shell.json('stop')).toEqual({ stopped: false });
  expect((await shell.json('doctor')).ok).toBe(true);
  expect(await shell.json('extension')).toEqual({ path: expect.stringMatching(/dist.extension$/) });
  expect(await shell.json('extension', '--minimal')).toEqual({ path: expect.stringMatching(/extension-minimal$/) });
  expect(await shell.run('status')).toMatchObject({ code: 1, stdout: expect.stringContaining('not running') });
});

test('--data-dir and --json may come before the subcommand', async ({ shell }) => {
  const { stdout } = await shell.exec(process.execPath, [BIN, '--json', '--data-dir', shell.dataDir, 'pair']).result();
  expect(JSON.parse(stdout)).toEqual({ code: expect.stringMatching(/^\d{8}$/) });
});

test('a taken port is named, and its holder is left alone', async ({ shell }) => {
  const other = await impostor();
  const { code, stderr } = await shell.run('start', '--no-open', '--port', other.port);
  expect([code, stderr]).toEqual([1, expect.stringMatching(`Port ${other.port} is already in use.*--port`)]);
  expect(other.heard).toEqual([]);
  other.close();
});

test('a second gateway on the folder is refused, and the first goes on', async ({ shell }) => {
  const { url } = await shell.start();
  const { code, stderr } = await shell.run('start', '--no-open', '--port', '0');
  expect([code, stderr]).toEqual([1, expect.stringContaining('already running')]);
  expect(await shell.json('status')).toMatchObject({ running: true, url });
});

for (const [subcommand, message] of Object.entries({
  status: 'did not prove',
  pair: 'did not prove',
  doctor: 'Another program has port',
  'call site_status --site ID': 'gateway_offline',
})) {
  test(`${subcommand} sends no token to a program on the dead gateway's port`, async ({ shell }) => {
    const { id } = await shell.json('site', 'add', 'shop.test');
    const [connection] = (await shell.json('status')).connections;
    const tokens = ['dashboard.json', `connections/${connection.id}.json`].map((name) => shell.read(name).token);
    await shell.killGateway();
    const other = await impostor(shell.read('gateway.json').port);

    const { code, stdout, stderr } = await shell.run(...subcommand.replace('ID', id).split(' '));
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining(message)]);
    expect(new Set(other.heard.map((request) => request.split(' ')[0]))).toEqual(new Set(['/api/proof']));
    expect(other.heard.join()).not.toMatch(new RegExp(['authorization', ...tokens].join('|'), 'i'));
    other.close();
  });
}

test('doctor names what is left to do, and the fix for what is broken', async ({ shell }) => {
  await shell.json('site', 'add', 'shop.test');
  shell.env['CHROME_PATH'] = join(shell.home, 'no-chrome');
  const { checks } = await shell.json('doctor');
  expect(checks.filter(({ state }: any) => state !== 'ok')).toEqual([
    { name: 'Chrome', state: 'todo', detail: expect.stringContaining('CHROME_PATH names') },
    { name: 'Pairing', state: 'todo', detail: expect.stringContaining('sitebridge pair') },
    { name: 'Sites', state: 'todo', detail: expect.stringContaining('Allow & open') },
  ]);
  chmodSync(shell.dataDir, 0o755);
  expect(await shell.run('doctor')).toMatchObject({ code: 1, stdout: expect.stringContaining('chmod 700') });
});
