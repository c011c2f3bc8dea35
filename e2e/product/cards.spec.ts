import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '../support/fixtures';

test.use({ approvalWait: 0 });

const buttons = (...names: string[]) =>
  names.map((name) => `<button onclick="report('${name}')">${name}</button>`).join(' ');
const target = (name: string) => ({ target: `button "${name}"` });
const APPROVE = { name: 'Approve', exact: true };

test('a batch has one card, with each step, and its targets are ringed only while it waits', async ({
  ai,
  site,
  person,
}) => {
  await site.show(`<div style="height: 3000px"></div><label>City <input value="Oslo"></label>
    <label>Plan <select><option>Basic<option>Team</select></label>
    <button onclick="this.nextElementSibling.hidden = false">Review</button>
    <button hidden onclick="report([...document.querySelectorAll('input, select')].map((field) => field.value))">Save</button>`);
  const city = site.tab.getByLabel('City');
  const reply = await ai.call('act', {
    steps: [
      { do: 'fill', target: 'textbox "City"', value: 'Bergen' },
      { do: 'select', target: 'combobox "Plan"', value: 'Team' },
      { do: 'click', ...target('Review') },
      { do: 'click', ...target('Save') },
    ],
  });
  await expect(person.cards.getByRole('listitem')).toHaveText([
    /^1.*City.*Oslo.*becomes.*Bergen/,
    /^2.*Plan.*Basic.*becomes.*Team/,
    /^3(?!.*Not yet seen).*Review/,
    /^4.*Save.*Not yet seen/,
  ]);
  await expect(city).toHaveCSS('outline-style', 'solid');
  await expect(city).not.toBeInViewport();
  await person.press('Show on page');
  await expect(city).toBeInViewport();

  await person.press('Approve');
  expect(await ai.outcome(reply)).toMatch(/^completed/);
  expect(site.reports).toEqual([['Bergen', 'Team']]);
  await expect(city).toHaveCSS('outline-style', 'none');
});

test('the longest card shows every step, and the shortcut shows its end before it approves', async ({
  ai,
  site,
  person,
  panel,
}) => {
  const values = Array.from({ length: 50 }, (_, index) => `value ${index + 1}`);
  await site.show(values.map((_, index) => `<input aria-label="F${index}" oninput="report(this.value)">`).join(''));
  const steps = values.map((value, index) => ({ do: 'fill', target: `textbox "F${index}"`, value }));
  await ai.call('act', { steps });
  await expect(person.cards.getByRole('listitem')).toContainText(values);
  const approve = person.cards.getByRole('button', APPROVE);
  await expect(approve).toBeEnabled();
  await panel.keyboard.press('Alt+Enter');
  await expect(approve).toBeInViewport();
  await expect(approve).toBeFocused();
  expect(site.reports).toEqual([]);
  await panel.keyboard.press('Alt+Enter');
  await expect.poll(() => site.reports, { timeout: 45_000 }).toEqual(values);
});

test('cards are answered from the keyboard alone, and not by stray keys', async ({ ai, site, person, panel }) => {
  const { keyboard } = panel;
  await site.show(buttons('One', 'Two', 'Three', 'Four'));
  const settled = async (count: number) => {
    await expect(person.cards).toHaveCount(count);
    await expect(person.cards.getByRole('button', { ...APPROVE, disabled: false })).toHaveCount(count);
  };
  const replies = [];
  for (const name of ['One', 'Two', 'Three', 'Four']) replies.push(await ai.call('click', target(name)));
  await settled(4);
  for (const key of ['Enter', 'Space', 'Backspace', 'a', 'Control+Enter']) await keyboard.press(key);

  // The second press of a key that is still down is a repeat.
  await keyboard.down('Alt');
  await keyboard.down('Enter');
  await settled(3);
  await keyboard.down('Enter');
  await keyboard.up('Enter');
  await keyboard.up('Alt');

  await person.cards.nth(1).getByRole('button', APPROVE).focus();
  await expect(person.cards.nth(1).getByText('Alt+Backspace')).toBeVisible();
  await expect(person.cards.first().getByText('Alt+Backspace')).toBeHidden();
  // The hint follows the focus, which can move the buttons and lock them again.
  await settled(3);
  await keyboard.press('Alt+Backspace');
  await settled(2);

  await panel.getByRole('switch', { name: 'Pause everything' }).focus();
  await keyboard.press('Tab');
  await keyboard.press('Tab');
  await expect(person.cards.first().getByRole('button', { name: 'Decline' })).toBeFocused();
  await settled(2);
  await keyboard.press('Enter');
  await settled(1);
  await panel.getByRole('switch', { name: 'Pause everything' }).focus();
  await keyboard.press('Tab');
  await settled(1);
  await keyboard.press('Space');

  const states = [];
  for (const reply of replies) states.push((await ai.outcome(reply)).split(' ')[0]);
  expect(states).toEqual(['completed', 'declined', 'declined', 'completed']);
  expect(site.reports).toEqual(['One', 'Four']);
});

test('a reason reaches the model, and a new card does not interrupt its typing', async ({
  ai,
  site,
  person,
  panel,
}) => {
  await site.show(buttons('One', 'Two'));
  const first = await ai.call('click', target('One'));
  await person.cards.getByLabel('Reason').pressSequentially('Use the');
  const second = await ai.call('click', target('Two'));
  await expect(person.cards).toHaveCount(2);
  await panel.keyboard.press('Alt+Enter');
  await panel.keyboard.type(' draft');
  await panel.keyboard.press('Enter');
  expect(await ai.outcome(first)).toMatch(/^declined[^]*"Use the draft"/);

  await expect(person.cards).toHaveCount(1);
  await person.cards.getByLabel('Reason').fill('Not today');
  await person.press('Decline');
  expect(await ai.outcome(second)).toMatch(/^declined[^]*"Not today"/);
  expect(site.reports).toEqual([]);
});

test('a click or shortcut meant for one card does not approve the one that takes its place', async ({
  ai,
  site,
  person,
  panel,
}) => {
  await site.show(buttons('One', 'Two'));
  const first = await ai.call('click', target('One'));
  const second = await ai.call('click', target('Two'));
  await expect(person.cards.last().getByRole('button', APPROVE)).toBeEnabled();
  const box = (await person.cards.first().getByRole('button', APPROVE).boundingBox())!;

  // Sent from inside the panel, in the first frame without the old card, so that a slow machine cannot make them late.
  const [hit] = await Promise.all([
    panel.evaluate(async ({ x, y, width, height }) => {
      while (document.querySelectorAll('article').length > 1) await new Promise(requestAnimationFrame);
      const button = document.elementFromPoint(x + width / 2, y + height / 2)!.closest('button')!;
      button.click();
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', altKey: true, bubbles: true }));
      return [button.innerText, button.closest('article')!.querySelector('h2')!.innerText];
    }, box),
    person.press('Decline'),
  ]);
  expect(hit).toEqual(['Approve', 'Click button "Two"']);
  expect(await ai.outcome(first)).toMatch(/^declined/);
  await person.press('Decline');
  expect(await ai.outcome(second)).toMatch(/^declined/);
  expect(site.reports).toEqual([]);
});

test('files picked on a card arrive whole, and too much is refused', async ({ ai, site, person, scratch }) => {
  await site.show(`<label>Photo <input type="file" accept=".png"></label> <label>Notes <input type="file"></label>
    <script>onchange = async ({ target: { files: [file] } }) => report([file.name, new Uint8Array(await file.arrayBuffer()).toHex()])</script>`);
  const steps = ['Photo', 'Notes'].map((name) => ({ do: 'upload', target: `file "${name}"` }));
  const reply = await ai.call('act', { steps });
  expect(reply).toMatch(/^approval_required/);
  const pick = async (step: number, name: string, bytes: Buffer) => {
    await writeFile(join(scratch, name), bytes);
    await person.cards.getByLabel('File to upload').nth(step).setInputFiles(join(scratch, name));
  };
  const approve = person.cards.getByRole('button', APPROVE);
  const photo = randomBytes(20_000);
  await expect(person.cards.getByLabel('File to upload').first()).toHaveAttribute('accept', '.png');
  await pick(0, 'photo.png', photo);
  await expect(person.cards).toContainText('Pick a file for each upload');
  await expect(person.cards.getByRole('button', { name: 'Decline' })).toBeEnabled();
  await expect(approve).toBeDisabled();

  await pick(1, 'large.bin', Buffer.alloc(20 * 2 ** 20));
  await expect(person.cards.getByRole('alert')).toContainText('20.1 MiB is too much');
  await expect(person.cards.getByRole('button', { name: 'Decline' })).toBeEnabled();
  await expect(approve).toBeDisabled();

  await pick(1, 'empty.txt', Buffer.alloc(0));
  await approve.click();
  expect(await ai.outcome(reply)).toMatch(/^completed/);
  await expect
    .poll(() => Object.fromEntries(site.reports as [string, string][]))
    .toEqual({ 'photo.png': photo.toString('hex'), 'empty.txt': '' });
});
