import { refuse } from '@sitebridge/protocol';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { TOOLS, updateResult } from './index';

const ticket = { id: 'a1', siteId: 's', connectionId: 'c', tool: 'click', key: '' };
const tool = (name: string) => TOOLS.find((candidate) => candidate.name === name)!;

test.each(TOOLS)('$name has a definition that every AI app accepts', ({ definition }) => {
  const schema = JSON.stringify(definition.inputSchema);
  expect(definition.name).toMatch(/^[a-z0-9_]{1,40}$/);
  expect(definition.inputSchema).toMatchObject({ type: 'object', properties: {} });
  expect(schema).not.toMatch(/\$ref|\$schema|anyOf|oneOf/);
  expect(schema.length).toBeLessThan(4_096);
});

test('the default tools cost a conversation at most 2,000 tokens', () => {
  const shown = TOOLS.filter(({ toolset }) => toolset === 'core').map(
    ({ definition: { name, description, inputSchema } }) => ({ name, description, inputSchema }),
  );
  expect(countTokens(JSON.stringify(shown))).toBeLessThanOrEqual(2_000);
});

test('the two tools for site tools take at most 190 of them', () => {
  const shown = ['list_site_tools', 'run_site_tool'].map((each) => {
    const { name, description, inputSchema } = tool(each).definition;
    return { name, description, inputSchema };
  });
  expect(countTokens(JSON.stringify(shown))).toBeLessThanOrEqual(190);
});

test("the example in act's description is a valid plan", () => {
  const lines = JSON.parse(/\[".*"\]/.exec(tool('act').definition.description)![0]);
  expect(tool('act').parse({ do: lines })).toEqual({
    steps: [
      { do: 'fill', target: 'e4', value: 'Ada Lovelace' },
      { do: 'press', value: 'Enter' },
      { do: 'click', target: 'button "Save"' },
    ],
  });
});

test.each([
  ['fill textbox "First \\"name\\"" Ada', { do: 'fill', target: 'textbox "First \\"name\\""', value: 'Ada' }],
  ['fill "Note"  two\n\tlines ', { do: 'fill', target: '"Note"', value: ' two\n\tlines ' }],
  ['fill textbox "Qty" in "Nuts" 5', { do: 'fill', target: 'textbox "Qty" in "Nuts"', value: '5' }],
  ['fill e4 "Ada"', { do: 'fill', target: 'e4', value: 'Ada' }],
  ['fill e4 "\\"Ada\\""', { do: 'fill', target: 'e4', value: '"Ada"' }],
  ['fill e4 "a" or "b"', { do: 'fill', target: 'e4', value: '"a" or "b"' }],
  ['fill e4 C:\\new', { do: 'fill', target: 'e4', value: 'C:\\new' }],
  ['fill e4 ""', { do: 'fill', target: 'e4', value: '' }],
  ['click [Next page]', { do: 'click', target: '[Next page]' }],
  ['click 120,340 double', { do: 'click', target: '120,340', value: 'double' }],
  ['press e4 Control+a', { do: 'press', target: 'e4', value: 'Control+a' }],
  ['wait "Saved"', { do: 'wait', value: 'Saved' }],
  ['wait_gone dialog "Sending"', { do: 'wait_gone', target: 'dialog "Sending"' }],
  ['fill textbox "Name" e4 Ada', { do: 'fill', target: 'textbox "Name" e4', value: 'Ada' }],
  ['fill e4 "a\\nb"', { do: 'fill', target: 'e4', value: 'a\nb' }],
  ['wait_gone for "Loading"', { do: 'wait_gone', value: 'Loading' }],
  ['drag button "Card" e2', { do: 'drag', target: 'button "Card"', value: 'e2' }],
  ['drag e1 "In progress"', { do: 'drag', target: 'e1', value: '"In progress"' }],
  ['read dialog', { do: 'read', target: 'dialog' }],
  ['read form of payment', { do: 'read', find: 'form of payment' }],
  ['e4 Ada Lovelace', { do: 'fill', target: 'e4', value: 'Ada Lovelace' }],
  ['goto e1', { do: 'goto', value: 'e1' }],
  ['read Order 7', { do: 'read', find: 'Order 7' }],
  ['dismiss', { do: 'dismiss' }],
])('a step can be written as the line %j', (line, step) => {
  expect(tool('act').parse({ do: [line] })).toEqual({ steps: [step] });
});

test.each([
  [{ do: ['fill e4'] }, 'do.0.value'],
  [{ do: ['click Save'] }, 'do.0.target'],
  [{ do: ['click e1', 'tap e2'] }, 'do.1.do'],
  [{ do: ['click e1'], steps: [{ do: 'click', target: 'e2' }] }, 'either do or steps'],
  [{}, 'either do or steps'],
])('act refuses %j', (args, cause) => {
  expect(tool('act').parse(args)).toMatchObject({ code: 'invalid_input', message: expect.stringContaining(cause) });
});

test('bad arguments are refused by name', () => {
  expect(tool('click').parse({})).toMatchObject({ code: 'invalid_input', message: expect.stringContaining('target') });
  expect(tool('click').parse({ target: 'e1', approve: true })).toMatchObject({
    message: expect.stringContaining('approve'),
  });
  expect(tool('read_page').parse({ max_chars: 500_001 })).toMatchObject({ code: 'too_large' });
});

test("an action's result starts with its state and id, and the page's words come last", () => {
  const receipt = { notes: ['POST /save 500'], refusal: refuse('value_rejected', 'No.'), page: { text: 'completed' } };
  expect(updateResult({ ticket, state: 'failed', decision: 'approved', effect: 'edit', receipt })).toEqual({
    isError: true,
    content: [{ type: 'text', text: 'failed a1\nvalue_rejected: No.\nPOST /save 500\nchanges\ncompleted' }],
  });
});
