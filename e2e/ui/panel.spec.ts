import { expect, press, test } from './fixtures';

test.use({ approvalWait: 0 });

test('a site can change its mode, get a new tab and be revoked', async ({ chrome, dashboard, site }) => {
  const entry = chrome.entry(site.name);
  await entry.getByRole('radio', { name: 'Read only' }).check();
  await expect(dashboard.site(site.name)).toContainText('Read only mode');

  await site.tab.close();
  await press(entry, 'Open tab');
  await expect(entry.getByRole('status')).toHaveText('Tab open');

  await press(entry, 'Revoke access');
  await expect(entry.getByRole('button', { name: 'Allow & open' })).toBeVisible();
  await expect(dashboard.site(site.name).getByRole('status')).toHaveText('Not allowed yet');
});

test('"Use current tab" takes only a tab that is on the site', async ({ chrome, gateway, serve, panel: _paired }) => {
  const [server, other] = await Promise.all([serve('app.test'), serve('other.test')]);
  server.page('/deep', '<title>Deep page</title>');
  const { id } = await gateway.api('POST', '/sites', { url: server.origin, name: 'App' });
  await chrome.acceptAccessPrompt([server.origin]);
  const entry = chrome.entry('App');
  const tab = await chrome.context.newPage();

  await tab.goto(other.origin);
  await press(entry, 'Use current tab');
  await expect(entry.getByRole('alert')).toBeVisible();

  await tab.goto(`${server.origin}/deep`);
  await press(entry, 'Use current tab');
  await expect(entry.getByRole('status')).toHaveText('Tab open');
  expect(server.requests).toEqual(['GET /deep']);
  await expect.poll(async () => (await gateway.api('GET', '/overview')).sites[0].presence?.tab).toBe('open');
  expect((await gateway.api('POST', `/sites/${id}/ready`)).page.title).toBe('Deep page');
});

test('a card shows a long value whole, and an empty one as empty', async ({ site, ai, person }) => {
  await site.show('<label>Notes <textarea></textarea></label>');
  const value = Array.from({ length: 80 }, (_, line) => `Line ${line}`).join('\n');
  await ai.call('fill_field', { target: 'textbox "Notes"', value });
  await expect(person.cards.getByText('empty', { exact: true })).toBeVisible();
  expect(await person.cards.getByText('Line 79').innerText()).toBe(value);
  await expect(person.cards).toContainText(`Scroll to read all ${value.length} characters`);
});

test('a card that appears or moves does so with Approve disabled', async ({ site, ai, person, panel }) => {
  await site.show(`<button onclick="report('one')">One</button><button onclick="report('two')">Two</button>`);
  // Notes the top card's button in the first frame that shows that card on top.
  const firstFrames = await panel.evaluateHandle(() => {
    const seen: Record<string, boolean> = {};
    const look = () => {
      const card = document.querySelector('article');
      if (card) seen[card.querySelector('h2')!.innerText] ??= card.querySelector('button')!.ariaDisabled === 'true';
      requestAnimationFrame(look);
    };
    look();
    return seen;
  });
  const first = await ai.call('click', { target: 'button "One"' });
  await ai.call('click', { target: 'button "Two"' });
  await expect(person.cards.last()).toContainText('Two');
  await expect(person.cards.last().getByRole('button', { name: 'Approve' })).toBeEnabled();

  await person.press('Approve');
  expect(await ai.outcome(first)).toMatch(/^completed/);
  await expect.poll(() => firstFrames.jsonValue()).toEqual({ 'Click button "One"': true, 'Click button "Two"': true });
  await expect.poll(() => site.reports).toEqual(['one']);
});
