// A task's statement gives an address and the values, and names no control: every side must look before it acts.
import { expect } from '@playwright/test';
import type { Control, Step } from '../contender';
import { record, test } from '../fixtures';
import { measure } from '../measure';
import { CONTACT_FORM } from '../pages/generated';
import { leave } from '../pages/serve';
import { TODOMVC } from '../pages/tuning';
import { shownIn, showsChecked, showsItemsLeft } from '../replies';
import { expectWords } from './jobs';
import { NEW_TODO, TODO_TO_COMPLETE, TODOS } from './todo-list';

const ANSWERS = {
  Name: 'Ada Lovelace',
  Email: 'ada@example.com',
  Company: 'Analytical Engines',
  City: 'London',
  Topic: 'Support',
  Message: 'Please call me back.',
};

test('task todo', async ({ stage, peers }) => {
  const { url, ours } = await stage(TODOMVC);
  const results = await measure([...ours, ...peers], async ({ contender, tab, timed }) => {
    await leave(tab, url);
    await tab.evaluate(() => localStorage.clear());

    const field = shownIn(await timed.open(url, 'controls'), NEW_TODO, contender);
    const list = await timed.act(TODOS.map((value) => ({ do: 'enter', ...field, value })));
    const box = shownIn(list, TODO_TO_COMPLETE, contender);
    const done = await timed.act([{ do: 'click', ...box }]);

    expectWords(list, ...TODOS);
    expect([showsChecked(done, box.ref), showsItemsLeft(done, TODOS.length - 1)]).toEqual([true, true]);
    expect(await tab.locator('#todo-list label').allTextContents()).toEqual(TODOS);
    expect(await tab.locator('#todo-list .completed label').allTextContents()).toEqual([TODO_TO_COMPLETE.name]);
  });
  await record({ job: 'task', page: TODOMVC.name, results });
});

test('task form', async ({ stage, peers }) => {
  const { url, ours } = await stage(CONTACT_FORM);
  const results = await measure([...ours, ...peers], async ({ contender, tab, timed }) => {
    await leave(tab, url);

    const form = await timed.open(url, 'controls');
    const shown = (role: Control['role'], name: string) => shownIn(form, { role, name }, contender);
    const fills = Object.entries(ANSWERS).map(([name, value]): Step =>
      name === 'Topic'
        ? { do: 'select', ...shown('combobox', name), value }
        : { do: 'fill', ...shown('textbox', name), value },
    );
    const done = await timed.act([...fills, { do: 'click', ...shown('button', 'Send') }]);

    expectWords(done, `Thank you, ${ANSWERS.Name}`);
    expect(await tab.evaluate(() => Object.values((globalThis as any).sent))).toEqual(Object.values(ANSWERS));
  });
  await record({ job: 'task', page: CONTACT_FORM.name, results });
});
