import type { RecordedStep, SiteTool } from '@sitebridge/protocol';
import { stepsOfRecording } from './recording';

function run(steps: RecordedStep[], args: Record<string, unknown>) {
  const params = ['a', 'b'].map((name) => ({ name, type: 'string' as const }));
  const tool: SiteTool = { name: 'task', description: '', source: 'recording', params, steps };
  return stepsOfRecording(tool, args);
}

const refused = (words: string) => ({ code: 'invalid_input', message: expect.stringContaining(words) });

test('arguments go into values, names and contexts, and are not filled in again', () => {
  const steps: RecordedStep[] = [
    { do: 'click', target: 'button "Edit {a}"', within: '{a}' },
    { do: 'fill', target: 'textbox "Note"', value: '{{x} {b}' },
  ];
  expect(run(steps, { a: 'Ada', b: '{a} $&' })).toEqual([
    { do: 'click', target: 'button "Edit Ada" in "Ada"' },
    { do: 'fill', target: 'textbox "Note"', value: '{x} {a} $&' },
  ]);
});

test('an argument cannot leave its quotes', () => {
  expect(run([{ do: 'click', target: 'link "{a}"', within: '{b}' }], { a: 'x" in "y', b: 'z\\" e5' })).toEqual([
    { do: 'click', target: String.raw`link "x\" in \"y" in "z\\\" e5"` },
  ]);
});

test('a boolean drives a check, and a list a multiple choice', () => {
  const steps: RecordedStep[] = [
    { do: 'check', target: 'checkbox "Active"', value: '{a}' },
    { do: 'select', target: 'listbox "Groups"', value: '{b}' },
  ];
  expect(run(steps, { a: false, b: ['x', 'y'] })).toMatchObject([{ value: 'false' }, { value: 'x\ny' }]);
  expect(run(steps, { a: 'perhaps', b: 'x' })).toEqual(refused('value of step 1'));
});

test('a field whose argument is left out is left alone, but a row must be named', () => {
  const save: RecordedStep = { do: 'click', target: 'button "Save"' };
  expect(run([{ do: 'fill', target: 'textbox', value: '{a}' }, save], {})).toEqual([save]);
  expect(run([{ ...save, within: '{a}' }], { a: ' ' })).toEqual(refused('a is empty'));
});

test('an argument stays one part of an address', () => {
  const steps: RecordedStep[] = [{ do: 'goto', value: 'https://app.test/users/{a}?q={b}' }];
  expect(run(steps, { a: 'é 7', b: 'x&y=/#' })).toEqual([
    { do: 'goto', value: 'https://app.test/users/%C3%A9%207?q=x%26y%3D%2F%23' },
  ]);
  for (const a of ['..', '7/delete', '7?x', 'logout']) expect(run(steps, { a, b: '' })).toEqual(refused('one part'));
});

test.each<RecordedStep>([
  { do: 'goto', value: '{a}' },
  { do: 'goto', value: '//{a}/' },
  { do: 'goto', value: 'https://app.test{a}/' },
  { do: 'press', value: '{a}' },
  { do: 'click', target: '{a}' },
  { do: 'click', target: 'e12' },
  { do: 'click', target: String.raw`button "\{a}"` },
  { do: 'fill', target: 'textbox', value: '{c}' },
])('%j is a fault of the tool', (step) => {
  expect(run([step], { a: 'x' })).toEqual(refused('Step 1 of task'));
});
