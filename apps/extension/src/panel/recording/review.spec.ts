import type { RecordedStep } from '@sitebridge/protocol';
import { paramsOf, slotsOf, templateOf } from './review';

function marked(steps: RecordedStep[], ...texts: string[]) {
  const marks = slotsOf(steps)
    .filter(({ text }) => texts.includes(text))
    .map((slot) => ({ ...slot, name: slot.suggested }));
  return { steps: steps.map((step, index) => templateOf(step, index, marks)), params: paramsOf(marks) };
}

test("an address offers its ids and its query's values, but never its host", () => {
  const steps: RecordedStep[] = [{ do: 'goto', value: 'http://host123/users/7/edit?tab=a%20b' }];
  expect(slotsOf(steps).map(({ text }) => text)).toEqual(['7', 'a b']);
  expect(marked(steps, '7', 'a b').steps).toEqual([
    { do: 'goto', value: 'http://host123/users/{user_id}/edit?tab={tab}' },
  ]);
});

test('a value that is repeated is one parameter, also inside a name', () => {
  const { steps, params } = marked(
    [
      { do: 'fill', target: 'textbox "Find a user"', value: 'Ada' },
      { do: 'click', target: 'button "Edit ada, not Adam"', within: 'Ada' },
    ],
    'Ada',
  );
  expect(params).toEqual([{ name: 'find_a_user', type: 'string', required: true }]);
  expect(steps[1]).toEqual({ do: 'click', target: 'button "Edit {find_a_user}, not Adam"', within: '{find_a_user}' });
});

test('ticks are booleans of their own, and braces that were typed are no holes', () => {
  const { steps, params } = marked(
    [
      { do: 'check', target: 'checkbox "Staff"', value: 'true' },
      { do: 'check', target: 'checkbox "Active"', value: 'true' },
      { do: 'fill', target: 'textbox "{x}"', value: '{staff}' },
    ],
    'true',
  );
  expect(params).toMatchObject([
    { name: 'staff', type: 'boolean' },
    { name: 'active', type: 'boolean' },
  ]);
  expect(steps[2]).toEqual({ do: 'fill', target: 'textbox "{{x}"', value: '{{staff}' });
});
