import { expect, press, test } from './fixtures';

test('addresses work as people type them', async ({ dashboard }) => {
  const cases = [
    ['Example.com/app', 'example.com', 'https://example.com/app'],
    ['   spaced.example/a  ', 'spaced.example', 'https://spaced.example/a'],
    ['localhost:3000', 'localhost:3000', 'http://localhost:3000/'],
    ['bücher.example', 'xn--bcher-kva.example', 'https://xn--bcher-kva.example/'],
  ] as const;
  for (const [typed, name, url] of cases) {
    await dashboard.addSite(typed);
    await expect(dashboard.site(name).getByText(url, { exact: true })).toBeVisible();
    await expect(dashboard.page.getByLabel('Site address')).toBeHidden();
    await press(dashboard.page, 'Add site');
    await expect(dashboard.page.getByLabel('Site address')).toBeFocused();
  }
  await dashboard.addSite('many.test', { origins: 'a.test, b.test/path\n\nc.test,' });
  await expect(dashboard.site('many.test').getByRole('list').first().getByRole('listitem')).toHaveText(
    ['many', 'a', 'b', 'c'].map((host) => `http://${host}.test`),
  );
});

test('a bad address is refused beside the form, which keeps what was typed', async ({ dashboard, gateway }) => {
  const cases = [
    ['', '', 'empty'],
    ['not an address', '', 'not a web address'],
    ['ftp://files.test', '', 'Only http and https'],
    ['https://user:word@app.test', '', 'user name or password'],
    ['app.test', '*.app.test', 'wildcard'],
  ] as const;
  for (const [address, origins, reason] of cases) {
    await dashboard.addSite(address, { name: 'Kept', origins });
    await expect(dashboard.page.locator('form').getByRole('alert')).toContainText(reason);
    await expect(dashboard.page.getByLabel('Site address')).toHaveValue(address);
    await expect(dashboard.page.getByLabel('Name')).toHaveValue('Kept');
  }
  expect((await gateway.api('GET', '/overview')).sites).toEqual([]);
});

test('an added origin needs the panel, and a removed one goes at once', async ({
  dashboard,
  chrome,
  site,
  ai,
  serve,
}) => {
  const files = await serve('files.test');
  const card = dashboard.site(site.name);
  const entry = chrome.entry(site.name);
  const save = async (origins: string) => {
    await press(card, 'Edit origins');
    await card.getByLabel('Allowed origins').fill(origins);
    await press(card, 'Save');
  };

  await save(`${site.origin}\n${files.origin}`);
  await expect(card.getByRole('listitem').filter({ hasText: 'Waiting for the side panel' })).toContainText(
    files.origin,
  );
  await expect(card.getByRole('button', { name: 'Edit origins' })).toBeFocused();
  await expect(entry.getByRole('listitem').filter({ hasText: 'New' })).toContainText(files.origin);
  expect(await ai.call('navigate', { url: files.origin })).toContain('origin_not_allowed');

  await chrome.acceptAccessPrompt([files.origin]);
  await press(entry, 'Allow & open');
  await expect(card).not.toContainText('Waiting for the side panel');
  await expect(entry.getByRole('button', { name: 'Allow & open' })).toBeHidden();
  expect(await ai.call('site_status')).toContain(files.origin);

  await save('');
  await expect(entry).not.toContainText(files.origin);
  expect(await ai.call('navigate', { url: files.origin })).toContain('origin_not_allowed');
  expect(files.requests).toEqual([]);
});

test('markup and direction marks in names and values stay text', async ({
  dashboard,
  chrome,
  serve,
  share,
  connect,
  person,
}) => {
  const markup = '<img src=x onerror=alert(1)><b>x</b>';
  const server = await serve('app.test');
  server.page('/', '<title>&lt;img src=x></title><label>&lt;img src=x> <input></label>');
  const site = await share({ url: server.origin, name: markup });
  const card = dashboard.site(markup);
  await press(card, 'Add connection');
  await card.getByLabel('Connection name').fill(markup);
  await press(card, 'Add connection');
  await expect(card.getByRole('list', { name: 'Connections' })).toContainText(markup);

  const call = (await connect(site)).call('fill_field', {
    target: 'textbox "<img src=x>"',
    value: `${markup}\u202egnp`,
  });
  await expect(person.cards).toContainText(`${markup}\\u{202e}gnp`);
  for (const page of [dashboard.page, chrome.panel]) await expect(page.locator('main img')).toHaveCount(0);
  await person.press('Decline');
  expect(await call).toMatch(/^declined/);
});
