import type { Chrome } from '../support/chrome';
import { expect, test, type Site } from '../support/fixtures';
import type { Gateway } from '../support/gateway';

interface World {
  site: Site;
  gateway: Gateway;
  chrome: Chrome;
}

const ENDINGS: [string, (world: World) => Promise<unknown>, RegExp][] = [
  ['navigation', ({ site }) => site.tab.reload(), /^expired \w+\ncard_ended: .*went to another page/],
  [
    'a change of route',
    ({ site }) => site.tab.evaluate(`history.pushState(null, '', '/other')`),
    /^expired .*\n.*went to another page/,
  ],
  ['closing the tab', ({ site }) => site.tab.close(), /^expired \w+\ncard_ended: .*tab was closed/],
  ['removing the site', ({ site, gateway }) => gateway.cli('site', 'remove', site.id), /access_denied/],
  [
    'removing the connection',
    ({ site, gateway }) => gateway.api('DELETE', `/connections/${site.connectionId}`),
    /access_denied/,
  ],
  [
    'unpairing in the panel',
    ({ chrome }) => chrome.panel.getByRole('button', { name: 'Unpair' }).click(),
    /^expired .*\n.*unpaired/,
  ],
  [
    'removing the browser in the dashboard',
    async ({ gateway }) => gateway.api('DELETE', `/browsers/${(await gateway.api('GET', '/overview')).browsers[0].id}`),
    /^expired .*\n.*unpaired/,
  ],
];

for (const [name, end, reply] of ENDINGS) {
  test(`${name} ends a card, and the AI app is told`, async ({ ai, site, gateway, chrome, person }) => {
    await site.show(`<button onclick="report('sent')">Send</button>`);
    const result = ai.call('click', { target: 'button "Send"' });
    await expect(person.cards).toHaveCount(1);
    await end({ site, gateway, chrome });
    expect(await result).toMatch(reply);
    expect(ai.isError).toBe(true);
    await expect(person.cards).toHaveCount(0);
    expect(site.reports).toEqual([]);
  });
}

test("removing a site hands its origin back to Chrome, and leaves the person's tab open", async ({
  site,
  gateway,
  chrome,
}) => {
  const granted = async () =>
    (await (await chrome.worker()).evaluate(() => (globalThis as any).chrome.permissions.getAll())).origins;
  expect(await granted()).toEqual([`${site.origin}/*`]);
  await gateway.cli('site', 'remove', site.id);
  await expect.poll(granted).toEqual([]);
  expect(site.tab.isClosed()).toBe(false);
});
