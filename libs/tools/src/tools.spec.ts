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

test("the example in act's description is a valid plan", () => {
  const steps = JSON.parse(/^Example: (.*)$/m.exec(tool('act').definition.description)![1]!);
  expect(tool('act').parse({ steps })).toEqual({ steps });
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
