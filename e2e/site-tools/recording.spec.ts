import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import type { SiteTool } from '@sitebridge/protocol';
import { refOf } from '../support/ai';
import type { Site } from '../support/fixtures';
import { expect, test } from './fixtures';

const PEOPLE = ['Ada Lovelace', 'Grace Hopper', 'Alan Turing'];
const PASSWORD = 'correct-horse-7';
const CARD_NUMBER = '4242 4242 4242 4242';

function staffSite(site: Site) {
  PEOPLE.forEach((name, id) => {
    site.page(
      `/people/${id}`,
      `<h1>${name}</h1><form method=post action=/save><input type=hidden name=id value=${id}>
       <p><label>Job title <input name=title></label>
       <p><label>Your password <input type=password></label>
       <p><label>Remarks <textarea></textarea></label>
       <p><label>Team <select name=team><option>None<option>Research<option>Sales</select></label>
       <p><label><input type=checkbox name=admin> Admin</label>
       <p><label>Desk <input name=desk></label>
       <p><button>Save</button></form>`,
    );
  });
  site.redirect('/save', '/');
  const rows = PEOPLE.map((name, id) => `<tr><td>${name}<td>Since 19${id}0<td><a href=/people/${id}>Edit</a>`);
  return site.show(`<h1>People</h1><table>${rows.join('')}</table>`);
}

const saves = (site: Site) => site.requests.filter((request) => request.startsWith('POST /save'));

async function mark(form: Locator, slot: string, name?: string) {
  const group = form.getByRole('group', { name: slot, exact: true });
  await group.getByRole('checkbox', { name: 'Parameter' }).check();
  if (name) await group.getByRole('textbox', { name: 'Parameter name' }).fill(name);
}

async function save(form: Locator, name: string) {
  await form.getByLabel('Tool name').fill(name);
  await form.getByLabel('Tool name').press('Enter');
}

test('a task that was done once runs on another row, and no secret or marked value is kept', async ({
  site,
  chrome,
  panel,
  ai,
  person,
  enable,
  toolsOf,
  scratch,
}) => {
  const { tab } = site;
  await staffSite(site);
  await panel.getByRole('button', { name: 'Record a task' }).click();
  const status = panel.getByRole('status', { name: 'Recording' });
  await expect(status).toContainText('Step 1: Go to');
  await tab.getByRole('link', { name: 'Edit' }).first().click();
  await expect(status).toContainText('Recording on /people/0');
  await tab.getByLabel('Job title').click();
  await tab.keyboard.type('Analyst');
  await tab.getByLabel('Your password').click();
  await expect(status).toContainText('Step 3: Fill');
  await chrome.stopWorker();
  await tab.keyboard.type(PASSWORD);
  await tab.keyboard.press('Tab');
  await tab.keyboard.type(CARD_NUMBER);
  await tab.keyboard.press('Tab');
  await tab.keyboard.press('ArrowDown');
  await tab.getByText('Admin').click();
  await expect(status).toContainText('Step 5: Set checkbox "Admin"');
  // Still being typed when the AI app overwrites it. Only the person's value is recorded.
  await tab.getByLabel('Desk').pressSequentially('A1');
  await expect.poll(() => ai.call('site_status')).not.toContain('browser_offline');
  expect(await person.approve(ai.call('fill_field', { target: 'textbox "Desk"', value: 'B2' }))).toMatch(/^completed/);
  await tab.getByRole('button', { name: 'Save' }).click();
  await expect(status).toContainText('Recording on /.');
  await panel.getByRole('button', { name: 'Stop', exact: true }).click();

  const form = panel.getByRole('form', { name: 'New tool' });
  await expect(form).toContainText('textbox "Your password" was left out: it holds a secret.');
  await expect(form).toContainText('textbox "Remarks" was left out: it holds a secret.');
  const session = await panel.evaluate(async () =>
    JSON.stringify(await (globalThis as any).chrome.storage.session.get()),
  );
  expect(session).toContain('Analyst');
  for (const secret of [PASSWORD, CARD_NUMBER.slice(0, 9)]) expect(session).not.toContain(secret);
  await mark(form, 'Row Ada Lovelace', 'Job title');
  for (const slot of ['Value Analyst', 'Value Research', 'Value checked']) await mark(form, slot);
  await save(form, 'Set job');
  await expect(form).toContainText('Two different values are both called job_title');
  await mark(form, 'Row Ada Lovelace', 'person');
  await save(form, 'Set job');
  await expect(form).toBeHidden();
  expect(await toolsOf()).toMatchObject([{ name: 'set_job', enabled: false, source: 'recording' }]);

  const args = { person: 'Grace Hopper', job_title: 'Admiral', team: 'Sales', admin: false };
  const run = (more = {}) => ai.call('run_site_tool', { name: 'set_job', args: { ...args, ...more } });
  expect(await run()).toContain('access_denied');
  await enable('set_job');
  site.requests.length = 0;
  const rehearsed = await run({ dry_run: true });
  expect(rehearsed).toContain('1. Follow link "Edit"');
  expect(rehearsed).toContain('2. Fill textbox "Job title" "Admiral"');
  expect(site.requests).toEqual([]);
  expect(await person.approve(run())).toMatch(/^completed/);
  expect(site.requests).toEqual(['GET /people/1', 'POST /save id=1&title=Admiral&team=Sales&desk=A1', 'GET /']);

  await tab.goto(`${site.origin}/people/0`);
  expect(await person.approve(run({ person: 'turing', admin: true }))).toMatch(/^completed/);
  expect(saves(site).at(-1)).toBe('POST /save id=2&title=Admiral&team=Sales&admin=on&desk=A1');

  const files = await readdir(join(scratch, 'data'), { recursive: true, withFileTypes: true });
  const kept = await Promise.all(
    files.filter((file) => file.isFile()).map((file) => readFile(join(file.parentPath, file.name), 'latin1')),
  );
  expect(kept.join()).toContain('Job title');
  for (const text of [PASSWORD, CARD_NUMBER, 'Lovelace', 'Analyst', 'Research'])
    expect(kept.join()).not.toContain(text);
});

test("an AI app's plan is kept with names in place of its refs", async ({
  site,
  panel,
  gateway,
  ai,
  connect,
  person,
  enable,
}) => {
  const row = (name: string) =>
    `<li>${name} <input aria-label=Amount> <button onclick="report(['${name}', this.previousElementSibling.value]); this.parentNode.remove()">Restock ${name}</button>`;
  await site.show(`<ul>${['Bolts', 'Nuts', 'Washers'].map(row).join('')}</ul>`);
  await person.approve(ai.call('act', { steps: [{ do: 'click', target: '300,300' }] }));
  const outline = await ai.call('read_page');
  const steps = [
    { do: 'fill', target: refOf(outline, 'Nuts'), value: '12' },
    { do: 'click', target: refOf(outline, 'Restock Nuts') },
  ];
  expect(await person.approve(ai.call('act', { steps }))).toMatch(/^completed/);

  await panel.getByText('Recent plans (2)').click();
  await expect(panel.getByRole('list', { name: 'Recent plans' })).toContainText('because it points at coordinates');
  await panel.getByRole('button', { name: 'Keep as a tool' }).click();
  const form = panel.getByRole('form', { name: 'New tool' });
  await form.getByRole('group', { name: 'Row Nuts' }).first().getByRole('checkbox').check();
  await mark(form, 'Value 12');
  await expect(form).toContainText('Click button "Restock {row}" in "{row}"');

  await gateway.stop();
  await save(form, 'restock');
  await expect(form).toContainText('the steps are kept');
  await gateway.start();
  await expect.poll(async () => (await gateway.api('GET', '/overview')).sites[0].presence?.tab).toBe('open');
  await save(form, 'restock');
  await expect(form).toBeHidden();
  await enable('restock');
  const again = await connect(site);
  const call = again.call('run_site_tool', { name: 'restock', args: { row: 'Washers', amount: 30 } });
  expect(await person.approve(call)).toMatch(/^completed/);
  expect(site.reports).toEqual([
    ['Nuts', '12'],
    ['Washers', '30'],
  ]);
});

test('after a redesign a step needs exactly one match, and otherwise says what moved', async ({
  site,
  ai,
  person,
  importTools,
  enable,
}) => {
  const tool: SiteTool = {
    name: 'invite',
    description: '',
    source: 'recording',
    params: [{ name: 'user', type: 'string', required: true }],
    steps: [
      { do: 'goto', value: `${site.origin}/` },
      { do: 'click', target: 'button "Invite"', within: '{user}' },
    ],
  };
  await importTools([tool]);
  await enable('invite');
  const run = () => ai.call('run_site_tool', { name: 'invite', args: { user: 'ada' } });
  const button = (name: string, label = 'Invite') => `<button onclick="report('${name}')">${label}</button>`;
  const card = (name: string, control = button(name)) => `<div><p><b>${name}</b></p><div>${control}</div></div>`;

  const redesigns = [
    `<table><tr><td>ada-2<td>${button('ada-2')}<tr><td>Ada<td>Staff<td>${button('Ada')}</table>`,
    `<main>${card('Grace')}${card('Ada')}${card('Adam')}</main>`,
    `<main><h2>Ada</h2><p>Staff</p><p>${button('Ada')}</p><h2>Grace</h2><p>${button('Grace')}</p></main>`,
  ];
  for (const html of redesigns) {
    await site.show(html);
    expect(await person.approve(run())).toMatch(/^completed/);
  }
  const moved = {
    'only in other contexts (1): button "Invite"': `<main>${card('Ada', button('Ada', 'Remind'))}${card('Grace')}</main>`,
    'Nothing visible matches button "Invite" in "ada"': `<main><article><h2>Ada</h2></article><p>Grace ${button('Grace')}</main>`,
    '2 controls match': `<main>${card('Ada King')}${card('Ada Byron')}</main>`,
    'another role: link "Invite"': `<main>${card('Ada', '<a href=/invite>Invite</a>')}</main>`,
    'Close to it: button "Invite again"': `<main>${card('Ada', button('Ada', 'Invite again'))}</main>`,
    'now has: button "Add"': `<ul><li>Ada ${button('Ada', 'Add')}</ul>`,
  };
  for (const [said, html] of Object.entries(moved)) {
    await site.show(html);
    expect(await run()).toContain(said);
  }
  expect(site.reports).toEqual(['Ada', 'Ada', 'Ada']);
});

test('keys, scripted menus, frames and dialogs are recorded, until the tab leaves the site', async ({
  site,
  serve,
  panel,
  ai,
  person,
  enable,
}) => {
  const { tab } = site;
  site.page('/search', `<form onsubmit="report(q.value); return false"><input name=q aria-label=Search></form>`);
  await site.show(`<iframe src=/search></iframe>
    <button aria-haspopup=listbox onpointerdown="list.hidden = false">Colour</button>
    <div id=list role=listbox hidden onpointerdown="report(event.target.textContent); hidden = true">
      <div role=option>Red</div><div role=option>Blue</div></div>
    <button id=send onclick="if (confirm('Sure?')) report('sent')">Send</button>
    <button id=idle>Idle</button>`);
  await panel.getByRole('button', { name: 'Record a task' }).click();
  const status = panel.getByRole('status', { name: 'Recording' });
  await expect(status).toContainText('Step 1');
  await tab.frameLocator('iframe').getByLabel('Search').click();
  await tab.keyboard.type('a {b}\n');
  await tab.getByRole('button', { name: 'Colour' }).click();
  await tab.getByRole('option', { name: 'Red' }).click();
  await tab.evaluate(() => document.getElementById('idle')!.click());
  await tab.getByRole('button', { name: 'Idle' }).click();
  tab.once('dialog', (dialog) => dialog.accept());
  await tab.getByRole('button', { name: 'Send' }).press('Space');
  await expect(status).toContainText('Answer the dialog');
  await tab.goto((await serve('other.test')).origin);

  const form = panel.getByRole('form', { name: 'New tool' });
  await expect(form).toContainText('ended because the tab left the site');
  await expect(form.getByRole('listitem')).toHaveCount(8);
  await form.getByRole('button', { name: 'Remove step 6' }).click();
  await expect(form).not.toContainText('Idle');
  await mark(form, 'Name Red');
  await save(form, 'paint');
  await expect(form).toBeHidden();
  await enable('paint');
  site.reports.length = 0;
  expect(await person.approve(ai.call('run_site_tool', { name: 'paint', args: { choice: 'Blue' } }))).toMatch(
    /^completed/,
  );
  await expect.poll(() => site.reports).toEqual(['a {b}', 'Blue', 'sent']);
});
