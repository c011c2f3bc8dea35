import { expect, press, test } from './fixtures';

test('a site is removed only after a confirmation', async ({ dashboard, chrome, site, ai }) => {
  await press(dashboard.page, `Remove site ${site.name}`);
  await press(dashboard.page, 'Cancel');
  expect(await ai.call('read_page')).toContain('Home');

  await dashboard.remove(`site ${site.name}`);
  await expect(dashboard.site(site.name)).toBeHidden();
  await expect(chrome.panel.getByText('No sites yet')).toBeVisible();
  await expect(ai.call('read_page')).rejects.toThrow();
});

test('removing a connection cuts off that AI app alone', async ({ dashboard, gateway, site, ai, connect }) => {
  const card = dashboard.site(site.name);
  await press(card, 'Add connection');
  await card.getByLabel('Connection name').fill('Editor');
  await dashboard.page.keyboard.press('Enter');
  const row = card.getByRole('listitem').filter({ hasText: 'Editor' });
  await expect(row).toContainText('Not used');

  const { id } = (await gateway.api('GET', '/overview')).connections.at(-1);
  await press(card, 'Connect AI');
  await dashboard.page.getByRole('radio', { name: 'Editor' }).check();
  await expect(dashboard.page.getByRole('group', { name: 'stdio configuration' })).toContainText(id);
  await press(dashboard.page, 'Done');

  const editor = await connect({ id: site.id, connectionId: id });
  expect(await editor.call('read_page')).toContain('Home');
  await expect(row).toContainText('by “Test app”');

  await dashboard.remove('connection Editor');
  await expect(row).toBeHidden();
  await expect(editor.call('read_page')).rejects.toThrow();
  expect(await ai.call('read_page')).toContain('Home');
});

test('removing a browser unpairs it and keeps its sites', async ({ dashboard, gateway, panel, site }) => {
  await press(dashboard.page, 'Pair another browser');
  expect(await dashboard.copy('code')).toMatch(/^\d{8}$/);

  const [browser] = (await gateway.api('GET', '/overview')).browsers;
  await dashboard.remove(`browser ${browser.name}`);
  await expect(panel.getByRole('button', { name: 'Pair Chrome' })).toBeVisible();
  await expect(dashboard.browsers).toHaveCount(0);
  await expect(dashboard.site(site.name).getByRole('status')).toHaveText('Not allowed yet');
});
