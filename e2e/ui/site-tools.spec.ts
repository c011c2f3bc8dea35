import { readFile } from 'node:fs/promises';
import { mergeTests, type Locator } from '@playwright/test';
import { test as withTools } from '../site-tools/fixtures';
import { expect, press, test as withDashboard } from './fixtures';
import { serveStock, toolsFor } from './stock';

const test = mergeTests(withDashboard, withTools);

async function unfold(list: Locator, name: string) {
  const row = list.getByRole('listitem').filter({ has: list.page().getByText(name, { exact: true }) });
  await row.getByText(name, { exact: true }).click();
  return row;
}

test('the group button enables the reading tools that match, on every page, and no other', async ({
  chrome,
  site,
  ai,
  importTools,
  toolsOf,
}) => {
  const list = await chrome.siteTools(site.name);
  await expect(list).toContainText('None yet');
  const nouns = ['shelf', 'crate'].flatMap((noun) => Array.from({ length: 40 }, (_, index) => noun + index));
  await importTools(nouns.flatMap((noun) => toolsFor(site.origin, noun)));
  const enabled = async () => (await toolsOf()).filter((tool) => tool.enabled).map(({ name }) => name);
  await expect(chrome.entry(site.name)).toContainText('240 tools found');
  await expect(list.getByRole('switch')).toHaveCount(20);

  await list.getByLabel('Find a tool').fill('crate');
  await press(list, 'Enable all 40 reading tools');
  const crates = nouns.slice(40).map((noun) => `get_${noun}`);
  await expect.poll(async () => new Set(await enabled())).toEqual(new Set(crates));
  const reading = list.getByRole('group', { name: 'Tools that read' });
  await expect(reading.getByRole('switch', { name: 'get_crate20' })).toBeHidden();
  await press(reading, 'Next page');
  await expect(reading.getByRole('switch', { name: 'get_crate20' })).toBeChecked();

  await list.getByLabel('Find a tool').fill('crate7');
  await expect(await unfold(list, 'delete_crate7')).toContainText(
    new RegExp(`Risky.*<b>Only reads</b>.*DELETE ${site.origin}/api/crate7s/\\{id\\}`),
  );
  await press(await unfold(list, 'get_crate7'), 'Pin');
  await expect.poll(() => ai.toolNames()).toContainEqual(expect.stringContaining('get_crate7'));

  await list.getByLabel('Find a tool').clear();
  await press(list, 'Disable all 80 reading tools');
  await expect.poll(enabled).toEqual([]);
});

test('a tool that arrives locks the group button in the frame that counts it', async ({
  chrome,
  site,
  panel,
  importTools,
}) => {
  await importTools(['a', 'b'].flatMap((noun) => toolsFor(site.origin, noun)));
  const list = await chrome.siteTools(site.name);
  await expect(list.getByRole('button', { name: 'Enable all 2 reading tools' })).toBeEnabled();
  const locked = await panel.evaluateHandle(() => {
    const seen: { button?: boolean; movedRow?: boolean } = {};
    const look = () => {
      const button = [...document.querySelectorAll('button')].find(({ innerText }) => /^Enable all 3/.test(innerText));
      if (!button) return void requestAnimationFrame(look);
      seen.button = button.ariaDisabled === 'true';
      seen.movedRow = getComputedStyle(document.querySelector('[aria-label=delete_a]')!).pointerEvents === 'none';
    };
    look();
    return seen;
  });
  await importTools(toolsFor(site.origin, 'c'));
  await expect.poll(() => locked.jsonValue()).toEqual({ button: true, movedRow: true });
});

test('the dashboard edits, tests, exports, removes and imports a tool', async ({
  dashboard,
  site,
  person,
  importTools,
  toolsOf,
  enable,
}) => {
  serveStock(site);
  await importTools(toolsFor(site.origin, 'item'));
  await enable('update_item');
  const [{ page }, card] = [dashboard, dashboard.site(site.name)];
  const dialog = page.getByRole('dialog');
  await page.bringToFront();
  await card.getByText('Site tools', { exact: true }).click();
  const row = await unfold(card, 'update_item');
  await expect(row.getByText('On', { exact: true })).toBeVisible();

  await press(row, 'Test');
  await dialog.getByLabel('id (required)').fill('3');
  await dialog.getByLabel('price').fill('250');
  await dialog.getByLabel('price').press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('It works.');
  expect(site.requests.filter((request) => request.includes('/items/'))).toEqual(['GET /api/items/3']);
  await press(dialog, 'Close');

  await press(row, 'Edit');
  await dialog.getByLabel('price').fill('In euro cents');
  await dialog.getByText('The whole tool').click();
  const json = await dialog.getByLabel('JSON').inputValue();
  await dialog.getByLabel('JSON').fill(json.slice(0, -1));
  await expect(dialog.getByRole('alert')).toContainText('Correct the JSON');
  await dialog.getByLabel('JSON').fill(json.replaceAll('app.test', 'other.test'));
  await press(dialog, 'Save');
  await expect(dialog.getByRole('alert')).toContainText('not an allowed origin');
  await dialog.getByLabel('JSON').fill(json);
  await dialog.getByLabel('Name', { exact: true }).fill('reprice');
  await press(dialog, 'Save');
  await expect(dialog).toBeHidden();
  await expect((await unfold(card, 'reprice')).getByText('Off', { exact: true })).toBeVisible();
  const edited = (await toolsOf()).map(({ tool }) => tool);
  expect(edited.find(({ name }) => name === 'reprice')!.params[1]!.description).toBe('In euro cents');

  const [download] = await Promise.all([page.waitForEvent('download'), press(card, 'Export')]);
  const file = JSON.parse(await readFile(await download.path(), 'utf8'));
  await dashboard.remove('tool reprice');
  await expect(card).toContainText('0 of 2 on');
  const pick = async (text: string) => {
    const [picker] = await Promise.all([page.waitForEvent('filechooser'), press(card, 'Import')]);
    await picker.setFiles({ name: 'tools.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  };
  await pick(JSON.stringify({ ...file, tools: [...file.tools, toolsFor('http://other.test', 'leak')[0]] }));
  await expect(card.getByRole('alert')).toContainText(/Imported 3 tools.*get_leak.*not an allowed origin/);
  expect((await toolsOf()).map(({ tool }) => tool)).toEqual(edited);

  const get = { operationId: 'getFirstItem', responses: { 200: { description: 'The item' } } };
  const api = { info: { title: 'Stock', version: '1' }, servers: [{ url: `${site.origin}/api` }] };
  await pick(JSON.stringify({ openapi: '3.0.0', ...api, paths: { '/items/1': { get } } }));
  await expect(card.getByRole('alert')).toContainText('Approve that check');
  await expect(person.cards.getByRole('listitem').last()).toHaveText(`${site.origin}/api/items/1`);
  await person.press('Approve');
  await expect(card).toContainText('0 of 4 on');
});

test('a card shows every row before and after, and its grant covers the tool until it is revoked', async ({
  site,
  ai,
  person,
  panel,
  importTools,
  enable,
}) => {
  const items = serveStock(site);
  await importTools(toolsFor(site.origin, 'item'));
  await enable('update_item', 'delete_item');
  const update = (args: object) => ai.call('run_site_tool', { name: 'update_item', args });

  const repricing = update({ id: items.map(({ id }) => id), price: 102 });
  const rows = person.cards.getByRole('row');
  await expect(rows.nth(1)).toHaveText(/Item 1 \(1\)\s*101 → 102/);
  await expect(rows.nth(2)).toContainText('Left alone');
  await press(person.cards, 'Show 4 more records');
  await expect(rows.nth(24)).toHaveText(/Item 24 \(24\)\s*124 → 102/);
  await person.press('Approve and allow this tool for 15 minutes');
  await repricing;
  expect(new Set(items.map(({ price }) => price))).toEqual(new Set([102]));

  const notes = (degrees: number) => `${'Keep it dry.\n'.repeat(40)}Store below ${degrees} degrees.`;
  await update({ id: 1, notes: notes(30) });
  expect(items[0]!.notes).toBe(notes(30));

  const deleting = ai.call('run_site_tool', { name: 'delete_item', args: { id: 1 } });
  await expect(person.cards.getByRole('button', { name: /^Approve/ })).toHaveText(['Approve']);
  await person.press('Decline');
  await deleting;

  const grants = panel.getByRole('region', { name: 'Allowed without asking' });
  await expect(grants).toContainText('update_item');
  await press(grants, 'Revoke');
  await expect(grants).toBeHidden();
  const warming = update({ id: 1, notes: notes(35) });
  await expect(person.cards.getByRole('mark')).toHaveText(['30', '35']);
  await expect(person.cards.getByRole('mark').first()).toBeInViewport();
  await person.press('Decline');
  await warming;
  expect(items[0]!.notes).toBe(notes(30));
});
