import type { Ai } from '../support/ai';
import type { Chrome } from '../support/chrome';
import { expect, press, test } from '../ui/fixtures';

const handlesIn = (reply: string) => reply.match(/\bt[0-9a-f]{6}\b/g) ?? [];
const rowsIn = (chrome: Chrome) => chrome.panel.getByRole('list', { name: 'Shared tabs' }).getByRole('listitem');
const pagesAt = (chrome: Chrome, url: string) => chrome.context.pages().filter((page) => page.url() === url);

async function open(ai: Ai, options: { url?: string; label?: string } = {}) {
  const reply = await ai.call('tabs', { action: 'open', ...options });
  expect(reply).toMatch(/^completed/);
  return handlesIn(reply)[0]!;
}

test('tabs are listed, opened, focused, labelled, shown and closed', async ({ ai, site, person, chrome }) => {
  site.page('/orders', '<title>Orders</title><h1>All orders</h1>');
  await site.show('<title>Start</title><h1>Welcome</h1><a href="/orders">Orders</a>');
  const [start] = handlesIn(await ai.call('tabs'));
  const orders = await open(ai, { url: '/orders' });
  expect(await ai.call('read_page')).toContain('All orders');
  expect(site.requests).toEqual(['GET /orders']);
  await expect(rowsIn(chrome)).toHaveText([/Start.*Used by AI app/, /Orders.*Used by AI app/]);

  await ai.call('tabs', { action: 'label', tab: orders, label: 'Backlog' });
  await expect(rowsIn(chrome).last()).toContainText('Backlog');
  expect(await ai.call('tabs', { action: 'focus', tab: start })).toContain('Welcome');
  const list = await ai.call('tabs');
  expect(list).toContain(`${start} (focused) "Start"`);
  expect(list).toContain(`${orders} "Backlog" "Orders"`);

  const inFront = () =>
    chrome.panel.evaluate(async () => (await (globalThis as any).chrome.tabs.query({ active: true }))[0].title);
  expect(await inFront()).toBe('Start');
  await press(rowsIn(chrome).last(), 'Show');
  await expect.poll(inFront).toBe('Orders');

  const closing = ai.call('tabs', { action: 'close', tab: 'Backlog' });
  await expect(person.cards).toContainText('Close the tab');
  expect(pagesAt(chrome, `${site.origin}/orders`)).toHaveLength(1);
  expect(await person.approve(closing)).toMatch(/^completed/);
  await expect.poll(() => pagesAt(chrome, `${site.origin}/orders`)).toHaveLength(0);
  await expect(rowsIn(chrome)).toHaveCount(1);
});

test('taken-back, closed, foreign and made-up handles get the same refusal', async ({ ai, editor, site, chrome }) => {
  site.page('/spare', '<title>Spare</title>');
  await site.show('<a href="/spare">Spare</a>');
  const closed = await open(ai, { url: '/spare' });
  const taken = await open(ai, { label: 'Private' });
  const [foreign] = handlesIn(await editor.call('tabs'));
  await expect(rowsIn(chrome)).toHaveCount(4);
  await pagesAt(chrome, `${site.origin}/spare`)[0]!.close();
  await expect(rowsIn(chrome)).toHaveCount(3);
  await press(rowsIn(chrome).filter({ hasText: 'Private' }), 'Take back');
  await expect(rowsIn(chrome)).toHaveCount(2);

  const replies = new Set<string>();
  for (const tab of [taken, closed, foreign!, 't000000'])
    for (const action of ['focus', 'label', 'close']) replies.add(await ai.call('tabs', { action, tab }));
  expect([...replies]).toEqual([expect.stringMatching(/^access_denied/)]);
  expect(handlesIn(await ai.call('tabs'))).toHaveLength(1);
  expect(pagesAt(chrome, `${site.origin}/`)).toHaveLength(3);
});

test("two AI apps on one site do not move each other's tab", async ({ ai, editor, site, chrome }) => {
  for (const name of ['Left', 'Right']) site.page(`/${name}`, `<title>${name}</title><h1>${name} page</h1>`);
  await site.show('<a href="/Left">Left</a> <a href="/Right">Right</a>');
  expect(await ai.call('click', { target: '[Left]' })).toContain('Left page');
  expect(await editor.call('click', { target: '[Right]' })).toContain('Right page');
  expect(await ai.call('read_page')).toContain('Left page');
  expect(await editor.call('read_page')).toContain('Right page');
  expect(site.tab.url()).toBe(`${site.origin}/Left`);
  expect(site.requests).toEqual(['GET /Left', 'GET /', 'GET /Right']);
  await expect(rowsIn(chrome)).toHaveText([/Left.*Used by AI app/, /Right.*Used by Editor/]);
});

test('a tab that a link or script opens is reported, and joined only inside the allowed origins', async ({
  ai,
  site,
  serve,
  person,
  chrome,
}) => {
  const other = await serve('other.test');
  other.page('/', '<title>Elsewhere</title><h1>Not for the model</h1>');
  for (const name of ['Help', 'Preview']) site.page(`/${name}`, `<title>${name}</title><h1>${name} page</h1>`);
  await site.show(`<a href="/Help" target="_blank">Help</a> <button onclick="window.open('/Preview')">Preview</button>
    <button onclick="window.open('${other.origin}/')">Partner</button>`);

  const outside = await person.approve(ai.call('click', { target: 'button "Partner"' }));
  expect(outside).toMatch(/new tab opened outside the allowed origins/);
  expect(other.requests).toEqual(['GET /']);

  const scripted = await person.approve(ai.call('click', { target: 'button "Preview"' }));
  expect(scripted).toMatch(/A new tab opened: t/);
  expect(await ai.call('click', { target: '[Help]' })).toMatch(/new tab: t[^]*Help page/);
  expect(await ai.call('tabs', { action: 'focus', tab: handlesIn(scripted)[0] })).toContain('Preview page');
  expect(handlesIn(await ai.call('tabs'))).toHaveLength(3);
  await expect(rowsIn(chrome)).toHaveText([/Test page/, /Preview/, /Help/]);
  expect(ai.replies.join()).not.toMatch(/Elsewhere|Not for the model/);
});
