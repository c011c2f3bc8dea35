import { expect } from '@playwright/test';
import { record, tabsOf, test } from '../fixtures';
import { measure } from '../measure';
import { CONTACT_FORM } from '../pages/generated';
import { STDTYPES, TODOMVC, withControls } from '../pages/tuning';
import { showsItemsLeft } from '../replies';
import { loadIn, lookAt, navigate, screenshot, setValue, toggle, withoutBatches } from './jobs';
import { TODO_TO_COMPLETE, TODOS } from './todo-list';

test('click todomvc', async ({ stage, peers }) => {
  const { url, ours } = await stage(TODOMVC);
  const contenders = [...ours, ...peers];
  await loadIn(contenders, url);
  for (const tab of tabsOf(contenders)) {
    for (const todo of TODOS) {
      await tab.fill('#new-todo', todo);
      await tab.press('#new-todo', 'Enter');
    }
  }
  const shown = await lookAt(contenders);
  const results = await measure(contenders, async (turn) => {
    const box = shown(turn.contender, TODO_TO_COMPLETE);
    const selector = '#todo-list li:nth-child(2) .toggle';
    expect(showsItemsLeft(await toggle(turn, box, selector), TODOS.length - 1), 'the count is shown').toBe(true);
    // Opening the item again changes other lines, so only completing it is measured.
    await toggle({ ...turn, timed: turn.untimed }, box, selector);
  });
  await record({ job: 'click', page: TODOMVC.name, results });
});

// Not TodoMVC's field, which turns its value into an item at a change event.
test('fill form', async ({ stage, peers }) => {
  const { url, ours } = await stage(CONTACT_FORM);
  const contenders = [...ours, ...peers];
  await loadIn(contenders, url);
  const shown = await lookAt(contenders);
  const results = await measure(contenders, (turn) =>
    setValue(turn, shown(turn.contender, { role: 'textbox', name: 'City' }), '[name=city]'),
  );
  await record({ job: 'fill', page: CONTACT_FORM.name, results });
});

test('click and fill stdtypes', async ({ stage, peers }) => {
  const { url, ours } = await stage(withControls(STDTYPES));
  const contenders = [...ours, ...peers];
  await loadIn(contenders, url);
  const shown = await lookAt(contenders);
  const clicks = await measure(contenders, async (turn) => {
    await toggle(turn, shown(turn.contender, { role: 'checkbox', name: 'Mark as read' }), '#bench-checkbox');
  });
  await record({ job: 'click', page: STDTYPES.name, results: clicks });
  const fills = await measure(contenders, (turn) =>
    setValue(turn, shown(turn.contender, { role: 'textbox', name: 'Quick search' }), '.related [name=q]'),
  );
  await record({ job: 'fill', page: STDTYPES.name, results: fills });
});

test('navigate todomvc', async ({ stage, peers }) => {
  const { url, ours } = await stage(TODOMVC);
  const results = await measure([...ours, ...peers], (turn) => navigate(turn, url, TODOMVC));
  await record({ job: 'navigate', page: TODOMVC.name, results });
});

test('screenshot todomvc', async ({ stage, peers }) => {
  const { url, ours } = await stage(TODOMVC);
  const contenders = [...ours, ...withoutBatches(peers)];
  await loadIn(contenders, url);
  await record({ job: 'screenshot', page: TODOMVC.name, results: await measure(contenders, screenshot) });
});
