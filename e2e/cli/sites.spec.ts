import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './shell';

test('a site is added, listed, shown and removed', async ({ shell }) => {
  const origins = ['--origin', 'sso.example.com', '--origin', 'localhost:3000'];
  const site = await shell.json('site', 'add', ' Example.com/app ', '--name', 'Shop', ...origins);
  expect(site).toEqual({
    id: expect.any(String),
    name: 'Shop',
    url: 'https://example.com/app',
    origins: ['https://example.com', 'https://sso.example.com', 'http://localhost:3000'],
  });
  expect(await shell.json('site', 'list')).toEqual([site]);
  expect((await shell.run('site', 'list')).stdout).toMatch(/Shop +https:\/\/example.com\/app +not allowed yet/);
  expect(await shell.json('site', 'tools', site.id)).toContainEqual(expect.objectContaining({ name: 'read_page' }));
  expect((await shell.run('site', 'ready', site.id)).stderr).toContain('No browser is paired');
  expect(await shell.json('site', 'remove', site.id)).toEqual(site);
  expect(await shell.json('site', 'list')).toEqual([]);
});

test('only the HTTP configuration holds the token', async ({ shell }) => {
  const { id } = await shell.json('site', 'add', 'shop.test', '--name', 'Shop');
  const { url, connections } = await shell.json('status');
  const { token } = shell.read(`connections/${connections[0].id}.json`);
  const stdio = await shell.json('config', '--site', id);
  expect(stdio.mcpServers.shop.args.slice(1)).toEqual(['mcp', '--site', id, '--data-dir', shell.dataDir]);
  expect(await shell.json('config', '--connection', connections[0].id, '--http')).toEqual({
    mcpServers: { shop: { type: 'http', url: `${url}/mcp/${id}`, headers: { Authorization: `Bearer ${token}` } } },
  });
});

test('a refused call prints why and fails', async ({ shell }) => {
  const { id } = await shell.json('site', 'add', 'shop.test');
  const refused = await shell.run('call', '--site', id, 'read_page');
  expect(refused).toMatchObject({ code: 1, stdout: expect.stringMatching(/^access_denied: .*Allow & open/) });
  const unknown = await shell.run('call', '--site', id, 'no_such_tool');
  expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining('Unknown tool') });
});

test('an id that does not exist is named as such', async ({ shell }) => {
  for (const args of ['site remove', 'site ready', 'site tools', 'config --site', 'config --connection']) {
    const { code, stderr } = await shell.run(...args.split(' '), 'a/b');
    expect([args, code, stderr]).toEqual([args, 1, expect.stringMatching(/no (such )?(site|connection)/i)]);
  }
});

test('bad input is explained, as text and as JSON, and starts nothing', async ({ shell }) => {
  const cases: [string[], string][] = [
    [['statu'], 'Did you mean status?'],
    [['site'], 'Name a subcommand'],
    [['start', '--port', '70000'], 'from 0 to 65535'],
    [['start', '--port', '0', '--approval-wait', 'soon'], 'whole number'],
    [['site', 'add'], "missing required argument 'url'"],
    [['site', 'add', 'ftp://shop.test'], 'Only http and https'],
    [['site', 'add', 'shop.test', '--origin', '*.shop.test'], 'wildcard'],
    [['open', 'not an address'], 'is not a web address'],
    [['config'], 'Give --site ID or --connection ID'],
    [['call', '--site', 's1', 'click', '{target'], 'not a JSON object'],
  ];
  for (const [args, cause] of cases) {
    const { code, stdout, stderr } = await shell.run(...args, '--json');
    expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
    expect(JSON.parse(stdout)).toEqual({ error: { code: 'invalid_input', message: expect.stringContaining(cause) } });
  }
  expect(existsSync(join(shell.dataDir, 'dashboard.json'))).toBe(false);
});

test('control characters reach the terminal spelled out', async ({ shell }) => {
  const { stderr } = await shell.run('\u001b[2J');
  expect(stderr).toContain('\\u{1b}[2J');
  expect(stderr).not.toContain('\u001b');
});
