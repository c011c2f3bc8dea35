import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { idOf } from '../support/ai';
import { expect, test } from '../support/fixtures';

const SEND = `<button onclick="report('sent')">Send</button>`;
const CLICK_SEND = { target: 'button "Send"' };

test.use({ approvalWait: 0, transport: 'stdio' });

test('a card outlives the worker, and its approval runs once', async ({ ai, site, person, chrome }) => {
  await site.show(SEND);
  const reply = await ai.call('click', CLICK_SEND);
  await (await chrome.worker()).evaluate('globalThis.firstLife = true');
  await chrome.stopWorker();
  expect(await ai.call('action_status', { id: idOf(reply) })).toMatch(/^approval_required/);
  await person.press('Approve');
  expect(await ai.outcome(reply)).toMatch(/^completed/);
  expect(site.reports).toEqual(['sent']);
  expect(await (await chrome.worker()).evaluate('globalThis.firstLife')).toBeUndefined();
});

test('a change that was running when the worker stopped is unknown, and is not run again', async ({
  ai,
  site,
  person,
  chrome,
}) => {
  site.route('/slow', () => undefined);
  await site.show(`<button onclick="fetch('/slow', { method: 'POST' })">Send</button>`);
  const reply = await ai.call('click', CLICK_SEND);
  await person.press('Approve');
  await expect.poll(() => site.requests).toEqual(['POST /slow']);
  await chrome.stopWorker();
  expect(await ai.outcome(reply)).toMatch(/^unknown \w+\noutcome_lost/);
  expect(await ai.call('read_page')).toContain('button "Send"');
  expect(site.requests).toEqual(['POST /slow']);
});

test('a card outlives a killed gateway, and the same call joins it', async ({ ai, site, person, gateway }) => {
  await site.show(SEND);
  const reply = await ai.call('click', CLICK_SEND);
  await gateway.stop('SIGKILL');
  await gateway.start();
  expect(idOf(await ai.call('click', CLICK_SEND))).toBe(idOf(reply));
  await expect(person.cards).toHaveCount(1);
  await person.press('Approve');
  expect(await ai.outcome(reply)).toMatch(/^completed/);
  expect(site.reports).toEqual(['sent']);
});

test('an approval given while the gateway is down reaches the AI app afterwards', async ({
  ai,
  site,
  person,
  gateway,
}) => {
  await site.show(`<button onclick="report('sent'); this.after('Thanks')">Send</button>`);
  const reply = await ai.call('click', CLICK_SEND);
  await gateway.stop('SIGKILL');
  await person.press('Approve');
  await expect.poll(() => site.reports).toEqual(['sent']);
  await gateway.start();
  expect(await ai.outcome(reply)).toMatch(/^completed[^]*Thanks/);
  expect(site.reports).toEqual(['sent']);
});

test('a used approval is not reported as expired, even if Chrome restarts before the gateway hears of it', async ({
  ai,
  site,
  person,
  gateway,
  chrome,
}) => {
  await site.show(SEND);
  const reply = await ai.call('click', CLICK_SEND);
  await gateway.stop('SIGKILL');
  await person.press('Approve');
  await expect.poll(() => site.reports).toEqual(['sent']);
  await chrome.stop();
  await gateway.start();
  await chrome.start();
  expect(await ai.outcome(reply)).toMatch(/^(completed|unknown)/);
});

test('a browser restart clears tabs and cards, and one card opens the site again', async ({
  ai,
  site,
  person,
  chrome,
}) => {
  await site.show(SEND);
  const before = await ai.call('click', CLICK_SEND);
  await chrome.stop();
  await chrome.start();
  // An extension that is loaded over the pipe loses Chrome's grants at each start.
  await chrome.acceptAccessPrompt([site.origin]);
  expect(await ai.outcome(before)).toMatch(/^expired/);
  await expect(person.cards).toHaveCount(0);
  expect(await ai.call('site_status')).toContain('No tab is open');

  const reading = await ai.call('read_page');
  expect(reading).toMatch(/^approval_required/);
  expect(await ai.call('click', CLICK_SEND)).toMatch(/^tab_closed/);
  await expect(person.cards).toHaveCount(1);
  await expect(person.cards).toContainText('Open the site again');
  expect(site.requests).toEqual([]);
  await person.press('Approve');
  expect(await ai.outcome(reading)).toMatch(/^completed[^]*button "Send"/);
  expect(site.reports).toEqual([]);
});

test('approving the opening of a site does not approve the click that asked for it', async ({ ai, site, person }) => {
  await site.show(SEND);
  await site.tab.close();
  await expect.poll(() => ai.call('site_status')).toContain('No tab is open');
  const reply = await ai.call('click', CLICK_SEND);
  await person.press('Approve');
  expect(await ai.outcome(reply)).toMatch(/^failed[^]*did not run[^]*button "Send" e\d+/);
  expect(site.reports).toEqual([]);
});

test('with Chrome closed, a call says that the browser is offline', async ({ ai, chrome }) => {
  await chrome.stop();
  expect(await ai.call('read_page')).toMatch(/^browser_offline/);
});

test('the extension tells nothing to another program on the port', async ({ gateway, panel, site: _site }) => {
  await gateway.stop('SIGKILL');
  const heard: string[] = [];
  const server = createServer((_request, response) => response.end()).listen(
    Number(new URL(gateway.url).port),
    '127.0.0.1',
  );
  const sockets = new WebSocketServer({ server }).on('connection', (socket) =>
    socket.on('message', (data) => {
      heard.push(JSON.parse(String(data)).event);
      socket.send(JSON.stringify({ event: 'challenge', data: { nonce: 'a'.repeat(64), proof: 'b'.repeat(64) } }));
      socket.send(JSON.stringify({ event: 'sites', data: { sites: [] } }));
    }),
  );
  await expect(panel.getByText('is not the gateway that this Chrome was paired with')).toBeVisible();
  await expect(panel.getByText('Test site')).toBeVisible();
  expect(new Set(heard)).toEqual(new Set(['hello']));
  sockets.close();
  server.close();
  server.closeAllConnections();
});

test('with the panel closed, a stopped worker comes back unaided', async ({ ai, gateway, chrome }) => {
  test.slow();
  const online = async () => (await gateway.api('GET', '/overview')).browsers[0].online;
  await chrome.panel.close();
  await chrome.stopWorker();
  await expect.poll(online).toBe(false);
  await expect.poll(online, { timeout: 60_000 }).toBe(true);
  expect(await ai.call('read_page')).toContain('# Home');
});

test("an idle tab's handle expires, while the tab stays shared", async ({ ai, chrome }) => {
  const handle = /^t\w+/.exec(await ai.call('tabs'))![0];
  // The time of last use is stored, so half an hour passes by moving it back under a worker that then starts afresh.
  await chrome.panel.evaluate(async () => {
    const { session } = (globalThis as any).chrome.storage;
    const { siteTabs } = await session.get('siteTabs');
    await session.set({ siteTabs: siteTabs.map((tab: any) => ({ ...tab, usedAt: tab.usedAt - 31 * 60_000 })) });
  });
  await chrome.stopWorker();
  expect(await ai.call('tabs', { action: 'focus', tab: handle })).toMatch(/^access_denied/);
  expect(await ai.call('read_page')).toContain('# Home');
});
