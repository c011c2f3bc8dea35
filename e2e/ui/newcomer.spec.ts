import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ROOT } from '../support/gateway';
import { expect, press, test } from './fixtures';

const CREATE = "I'm signed in · Create MCP";

async function readPageWith(configuration: string) {
  const [server] = Object.values<any>(JSON.parse(configuration).mcpServers);
  const client = new Client({ name: 'Newcomer app', version: '1.0.0' });
  await client.connect(
    server.command
      ? new StdioClientTransport(server)
      : new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } }),
  );
  try {
    return JSON.stringify(await client.callTool({ name: 'read_page' }));
  } finally {
    await client.close();
  }
}

test('a newcomer gets from the setup link to an MCP call by clicks alone', async ({ dashboard, chrome, serve }) => {
  const { page } = dashboard;
  const shop = await serve('shop.test');
  shop.page(
    '/',
    `<title>Sign in</title><form method="post" action="/orders">
       <label>User <input name="user"></label><label>Password <input type="password" name="password"></label>
       <button>Sign in</button></form>`,
  );
  shop.page(
    '/orders',
    '<title>Orders</title><h1>Open orders</h1><a href="/a">A</a> <a href="/b">B</a><button>Ship</button>',
  );

  expect(await dashboard.copy('folder')).toBe(join(ROOT, 'dist/extension'));
  await expect(page.getByRole('timer')).toHaveText(/\d:\d\d left/);
  await chrome.panel.getByLabel('Gateway address').fill(await dashboard.copy('address'));
  await chrome.panel.getByLabel('Pairing code').fill(await dashboard.copy('code'));
  await press(chrome.panel, 'Pair Chrome');
  await expect(dashboard.browsers).toContainText(['Connected']);
  await expect(page.getByText('Load the extension')).toBeHidden();

  await dashboard.addSite(shop.origin, { name: 'Shop' });
  const site = dashboard.site('Shop');
  await expect(site).toContainText('Not allowed yet');
  await press(site, CREATE);
  await expect(site.getByRole('alert')).toContainText('Allow & open');

  await expect(chrome.entry('Shop').getByRole('radio', { name: 'Ask', exact: true })).toBeChecked();
  const tab = await chrome.allow({ name: 'Shop', origins: [shop.origin] });
  await expect(site).toContainText('Waiting for sign-in');
  await press(site, CREATE);
  await expect(site).toContainText('This looks like a sign-in page');

  await press(tab, 'Sign in');
  await expect(tab).toHaveTitle('Orders');
  await press(site, CREATE);
  await expect(site).toContainText('Read “Orders”: 2 links · 1 button · 0 fields');
  await expect(site.getByRole('button', { name: CREATE })).toBeHidden();

  await press(site, 'Connect AI');
  for (const what of ['stdio configuration', 'HTTP configuration']) {
    const copied = await dashboard.copy(what);
    expect(copied.includes('Bearer')).toBe(what.startsWith('HTTP'));
    expect(await readPageWith(copied)).toContain('Open orders');

    const download = page.waitForEvent('download');
    await press(page, `Download ${what}`);
    expect(await readPageWith(await readFile(await (await download).path(), 'utf8'))).toContain('Open orders');
  }
  await press(page, 'Done');
  await expect(site).toContainText('by “Newcomer app”');
});

test('a wrong pairing code is explained, and the right one still works', async ({ dashboard, chrome, gateway }) => {
  const { panel } = chrome;
  const code = await dashboard.copy('code');
  expect(code).toMatch(/^\d{8}$/);
  await expect(panel.getByLabel('Gateway address')).toHaveValue('http://127.0.0.1:4319');
  await panel.getByLabel('Gateway address').fill(gateway.url);
  await panel.getByLabel('Pairing code').fill(code === '00000000' ? '11111111' : '00000000');
  await press(panel, 'Pair Chrome');
  await expect(panel.getByRole('alert')).toContainText('pairing code is wrong');

  await panel.getByLabel('Pairing code').fill(`${code.slice(0, 4)} ${code.slice(4)}`);
  await panel.keyboard.press('Enter');
  await expect(panel.getByRole('status')).toHaveText('Connected');

  await press(panel, 'Unpair');
  await expect(panel.getByRole('status')).toHaveText('Not paired');
  await expect(dashboard.page.getByText('Load the extension')).toBeVisible();
});

test('an expired pairing code leaves the page, and a new one can be made', async ({ dashboard }) => {
  const { page } = dashboard;
  const expired = await dashboard.copy('code');
  await page.clock.setFixedTime(Date.now() + 6 * 60_000);
  await expect(page.getByText('The code has expired')).toBeVisible();
  await expect(page.getByText(expired)).toBeHidden();

  await page.clock.setFixedTime(Date.now());
  await press(page, 'New code');
  await expect(page.getByRole('group', { name: 'Code' })).not.toContainText(expired);
});
