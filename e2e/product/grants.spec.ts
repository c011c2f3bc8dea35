import type { Page } from '@playwright/test';
import type { Ai } from '../support/ai';
import type { Person } from '../support/fixtures';
import { expect, press, test } from '../ui/fixtures';

const GRANT = 'Approve and allow edits for 15 minutes';
const PAGE = `<label>Note <input oninput="report(this.value)"></label>
  <button onclick="report('sent')">Send</button> <button onclick="report('deleted')">Delete account</button>`;

const fill = (ai: Ai, value: string) => ai.call('fill_field', { target: 'textbox "Note"', value });
const click = (ai: Ai, name: string) => ai.call('click', { target: `button "${name}"` });
const grantsIn = (panel: Page) => panel.getByRole('region', { name: 'Allowed without asking' }).getByRole('listitem');

/** Shows that a call brings up a card, and clears the card away. */
async function expectCard(person: Person, call: Promise<string>) {
  await person.press('Decline');
  expect(await call).toMatch(/^declined/);
  await expect(person.cards).toHaveCount(0);
}

test("a grant frees one connection's edits, never commits, until it is revoked", async ({
  ai,
  editor,
  site,
  person,
  panel,
  chrome,
}) => {
  await site.show(PAGE);
  const first = fill(ai, 'one');
  await person.press(GRANT);
  expect(await first).toMatch(/^completed/);
  await expect(grantsIn(panel)).toHaveText([/Edits.*1[45]:\d\d left.*AI app on Test site/]);
  expect(await fill(ai, 'two')).toMatch(/^completed/);

  const sending = click(ai, 'Send');
  await expect(person.cards.getByRole('button', { name: 'Approve' })).toHaveText(['Approve']);
  await expectCard(person, sending);
  await expectCard(person, fill(editor, 'foreign'));

  await press(grantsIn(panel), 'Revoke');
  await expect(grantsIn(panel)).toHaveCount(0);
  await expectCard(person, fill(ai, 'late'));

  await chrome.entry(site.name).getByRole('radio', { name: 'Strict' }).check();
  const strict = fill(ai, 'strict');
  await expect(person.cards.getByRole('button', { name: 'Approve' })).toHaveText(['Approve']);
  await expectCard(person, strict);
  expect(site.reports).toEqual(['one', 'two']);
});

test.describe('Autopilot, chosen before "Allow & open"', () => {
  test.use({ mode: 'Autopilot' });

  test('frees commits and still asks for risky steps, until it is revoked', async ({
    dashboard,
    ai,
    site,
    person,
    panel,
    chrome,
  }) => {
    await site.show(PAGE);
    await expect(grantsIn(panel)).toHaveText([/Autopilot.*1[45]:\d\d left.*Every AI app on Test site/]);
    await expect(dashboard.site(site.name)).toContainText('Autopilot mode');
    expect(await click(ai, 'Send')).toMatch(/^completed/);
    await expectCard(person, click(ai, 'Delete account'));

    await press(grantsIn(panel), 'Revoke');
    await expect(chrome.entry(site.name).getByRole('radio', { name: 'Ask' })).toBeChecked();
    await expect(dashboard.site(site.name)).not.toContainText('Autopilot');
    await expectCard(person, click(ai, 'Send'));
    expect(site.reports).toEqual(['sent']);
  });

  test('stops a batch whose unseen target turns out risky', async ({ ai, site }) => {
    await site.show(`<button onclick="report('opened'); document.querySelector('dialog').showModal()">Next</button>
      <dialog><h2>Delete this account for good?</h2><button onclick="report('deleted')">OK</button></dialog>`);
    const steps = ['Next', 'OK'].map((name) => ({ do: 'click', target: `button "${name}"` }));
    expect(await ai.call('act', { steps })).toMatch(/^failed \w+\naccess_denied: .*risky[^]*1 of 2 steps ran/);
    expect(site.reports).toEqual(['opened']);
  });
});

test('Autopilot, switched on for an allowed site, runs out', async ({ ai, site, person, panel, chrome }) => {
  test.slow();
  await site.show(PAGE);
  const entry = chrome.entry(site.name);
  await entry.getByRole('radio', { name: 'Autopilot' }).check();
  await expect(grantsIn(panel)).toContainText(/1[45]:\d\d left/);
  await entry.getByLabel('Ends after').selectOption('1 minute');
  await expect(grantsIn(panel).getByRole('timer')).toHaveText(/^0:\d\d left/);
  expect(await click(ai, 'Send')).toMatch(/^completed/);

  await expect(grantsIn(panel)).toHaveCount(0, { timeout: 90_000 });
  await expect(entry.getByRole('radio', { name: 'Ask' })).toBeChecked();
  await expectCard(person, click(ai, 'Send'));
  expect(site.reports).toEqual(['sent']);
});

test('the pause switch ends cards, refuses everything and stops a running batch', async ({
  ai,
  site,
  person,
  panel,
}) => {
  const pause = panel.getByRole('switch', { name: 'Pause everything' });
  const status = panel.getByRole('banner').getByRole('status');
  await site.show(PAGE);
  const waiting = click(ai, 'Send');
  await person.cards.waitFor();
  await pause.click();
  await expect(status).toHaveText('Paused');
  expect(await waiting).toMatch(/^expired[^]*paused/);
  await expect(person.cards).toHaveCount(0);
  expect(await ai.call('read_page')).toMatch(/^access_denied: .*paused/);
  expect(await fill(ai, 'paused')).toMatch(/^access_denied: .*paused/);

  await pause.click();
  await expect(status).toHaveText('Connected');
  const steps = [
    { do: 'fill', target: 'textbox "Note"', value: 'before' },
    { do: 'wait', value: 'Go on' },
    { do: 'click', target: 'button "Send"' },
  ];
  const batch = person.approve(ai.call('act', { steps }));
  await expect.poll(() => site.reports).toEqual(['before']);
  await pause.click();
  await expect(status).toHaveText('Paused');
  await site.tab.evaluate(() => document.body.append('Go on'));
  const reply = await batch;
  expect(reply).toMatch(/^failed \w+\naccess_denied: .*paused/);
  expect(reply).not.toContain('Go on');
  expect(site.reports).toEqual(['before']);
});
