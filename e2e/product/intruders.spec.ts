import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Chrome } from '../support/chrome';
import { expect, test } from '../support/fixtures';

/** Like a password manager, it puts its menu in a closed shadow root: at once with `?eager`, or when a field gets the focus. */
const INTRUDER = {
  'manifest.json': JSON.stringify({
    manifest_version: 3,
    name: 'Intruder',
    version: '1',
    content_scripts: [{ matches: ['http://app.test/*'], js: ['content.js'], run_at: 'document_end' }],
    web_accessible_resources: [{ resources: ['menu.html'], matches: ['http://app.test/*'] }],
  }),
  'menu.html': '<p>Vault entries</p>',
  'content.js': `
    function intrude() {
      const host = document.body.appendChild(document.createElement('div'));
      const frame = Object.assign(document.createElement('iframe'), { src: chrome.runtime.getURL('menu.html') });
      frame.onload = () => (host.id = 'intruder');
      host.attachShadow({ mode: 'closed' }).append(frame);
    }
    if (location.search === '?eager') intrude();
    else document.querySelector('input')?.addEventListener('focus', intrude, { once: true });`,
};
const FORM = `<p><input id="city" aria-label="City"> <button onclick="report({ city: city.value, trusted: event.isTrusted })">Go</button>`;
const FILL = { do: 'fill', target: 'textbox "City"', value: 'Lima' };
const CLICK = { do: 'click', target: 'button "Go"' };

async function loadIntruder(chrome: Chrome, path: string): Promise<void> {
  await mkdir(path);
  for (const [name, content] of Object.entries(INTRUDER)) await writeFile(join(path, name), content);
  const cdp = await chrome.context.browser()!.newBrowserCDPSession();
  await cdp.send('Extensions.loadUnpacked', { path });
}

test.use({ mode: 'Autopilot' });
test.beforeEach(({ chrome, scratch }) => loadIntruder(chrome, join(scratch, 'intruder')));

test("a page that holds another extension's frame can be read, filled and clicked", async ({ ai, site }) => {
  site.page('/form', FORM);
  await site.tab.goto(`${site.origin}/form?eager`);
  await site.tab.locator('#intruder').waitFor();
  const outline = await ai.call('read_page');
  expect(outline).toContain('textbox "City"');
  expect(outline).not.toContain('Vault entries');
  expect(await ai.call('act', { steps: [FILL, CLICK] })).toMatch(/^completed/);
  // The frame keeps the debugger out, so the click is a script's.
  expect(site.reports).toEqual([{ city: 'Lima', trusted: false }]);
  expect(await ai.call('screenshot')).toMatch(/debugger_unavailable.*another extension/);
});

test('the developer tools say when the frame keeps them out, and go on once it has gone', async ({
  ai,
  site,
  chrome,
}) => {
  site.page('/form', FORM);
  await chrome.flip(site.name, 'Developer tools');
  await expect.poll(() => ai.call('get_last_error')).toMatch(/^0 errors/);
  await site.tab.goto(`${site.origin}/form?eager`);
  await expect.poll(() => ai.call('get_last_error')).toMatch(/^debugger_unavailable.*another extension/);
  await site.tab.locator('#intruder').evaluate((host) => (host.remove(), console.error('Menu closed')));
  await expect.poll(() => ai.call('get_last_error')).toMatch(/has had a break[^]*Menu closed/);
});

test('work goes on when the frame arrives after the debugger, in the middle of a batch', async ({ ai, site }) => {
  for (const edit of [FILL, { ...FILL, do: 'type' }]) {
    await site.show(FORM);
    await ai.call('click', { target: CLICK.target });
    expect(site.reports.splice(0)).toEqual([{ city: '', trusted: true }]);

    expect(await ai.call('act', { steps: [edit, CLICK] })).toMatch(/^completed/);
    await site.tab.locator('#intruder').waitFor();
    expect(await ai.call('read_page')).toMatch(/textbox "City".*Lima/);
    expect(await ai.call('click', { target: CLICK.target })).toMatch(/^completed/);
    expect(site.reports.splice(0)).toMatchObject([{ city: 'Lima' }, { city: 'Lima', trusted: false }]);
  }
});
