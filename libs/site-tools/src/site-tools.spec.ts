import type { RequestTemplate, SiteTool } from '@sitebridge/protocol';
import {
  checkTool,
  effectOfCall,
  effectOfTool,
  hashOfTool,
  parseCall,
  requestFrom,
  summarize,
  withFields,
  withValue,
} from './index';

const ORIGIN = 'https://app.test';
const toolOf = (request: Partial<RequestTemplate>, params: SiteTool['params'] = []): SiteTool => ({
  name: 'list_things',
  description: 'Only reads.',
  source: 'traffic',
  params,
  steps: [{ do: 'fetch', request: { method: 'GET', ...request, url: ORIGIN + (request.url ?? '/things') } }],
});

test.each<[Partial<RequestTemplate>, string]>([
  [{}, 'read'],
  [{ query: { next: { $param: 'next' }, sort: 'name' } }, 'read'],
  [{ method: 'POST', url: '/graphql', graphql: 'query { things { id } }' }, 'read'],
  [{ method: 'POST', url: '/search' }, 'commit'],
  [{ url: '/logout' }, 'commit'],
  [{ query: { action: { $param: 'action' } } }, 'commit'],
  [{ query: { _method: 'PUT' } }, 'commit'],
  [{ headers: { 'x-http-method-override': 'PUT' } }, 'commit'],
  [{ url: '/graphql', graphql: '# query\nmutation { rename { id } }' }, 'commit'],
  [{ method: 'POST', url: '/graphql', graphql: 'query A { a } mutation B { b }' }, 'commit'],
  [{ method: 'POST', url: '/graphql', graphql: 'mutation { tidy: deleteThing { id } }' }, 'risky'],
  [{ url: '/things/1/delete' }, 'risky'],
  [{ method: 'DELETE' }, 'risky'],
])('%j has the effect %s, whatever the tool is called', (request, effect) => {
  expect(effectOfTool(toolOf(request))).toBe(effect);
});

test('a read whose argument picks a command is judged by that argument', () => {
  const tool = toolOf({ query: { task: { $param: 'task' }, q: { $param: 'q' } } });
  const calls = [{ task: 'list', q: 'delete' }, { task: 'article.save' }, { task: 'delete' }];
  expect(calls.map((args) => effectOfCall(tool, args))).toEqual(['read', 'commit', 'risky']);
});

test('an argument stays one value, and a key without one is left out', () => {
  const template: RequestTemplate = {
    method: 'POST',
    url: `${ORIGIN}/things/{id}`,
    query: { q: { $param: 'q' }, page: { $param: 'page' } },
    body: { note: { $param: 'note' }, filter: { tag: { $param: 'tag' } } },
  };
  const args = { id: 'a b&c', q: 'x&admin=1', note: { $token: { from: 'cookie', name: 'sid' } } };
  expect(requestFrom(template, { args, tokens: new Map([['{"from":"cookie","name":"sid"}', 'secret']]) })).toEqual({
    method: 'POST',
    url: `${ORIGIN}/things/a%20b%26c?q=x%26admin%3D1`,
    headers: {},
    body: { encoding: 'json', text: JSON.stringify({ note: args.note }) },
  });
  expect(withFields('{ things { ...Chosen } }', ['id', 'owner.name', 'x } } mutation { y'])).toBe(
    '{ things { id owner { name } } }',
  );
});

test('a change leaves the data that it was made from alone', () => {
  const data = { list: [{ a: 1, b: { c: 2 } }], 'x.y': 3 };
  expect(withValue(withValue(data, 'list.0.b.c', 5), 'x.y', undefined)).toEqual({ list: [{ a: 1, b: { c: 5 } }] });
  expect(data).toEqual({ list: [{ a: 1, b: { c: 2 } }], 'x.y': 3 });
});

describe('a call', () => {
  const tool = toolOf({ method: 'PATCH', url: '/things/{id}' }, [
    { name: 'id', type: 'integer', required: true },
    { name: 'is_on', type: 'boolean', description: 'Active' },
    { name: 'limit', type: 'string', options: ['Low', 'High'] },
    { name: 'code', type: 'string' },
    { name: 'message', type: 'string' },
  ]);

  test('takes values as models write them, and a list of ids as rows', () => {
    expect(parseCall(tool, { id: ['1', 2], active: 'False', limit: 'low', code: 7, message: 'm', _limit: 5 })).toEqual({
      options: { limit: 5 },
      rows: [1, 2].map((id) => ({ id, is_on: false, limit: 'Low', code: '7', message: 'm' })),
    });
  });

  test.each([
    [{}, 'invalid_input', 'It needs id'],
    [{ id: 1.5 }, 'invalid_input', 'integer'],
    [{ id: 1, colour: 'red' }, 'invalid_input', 'no argument "colour"'],
    [{ rows: [{ id: 1 }, { id: 2, limit: 'Mid' }] }, 'invalid_input', 'Row 2: limit'],
    [{ id: 1, where: ['a = 1'] }, 'invalid_input', 'where is for reading'],
    [{ id: 1, message: 'key: [withheld]' }, 'sensitive_field', 'replace the real text'],
    [{ id: 1, message: '4242 4242 4242 4242' }, 'sensitive_field', 'secret'],
    [{ id: Array.from({ length: 201 }, (_, id) => id) }, 'too_large', '200 rows'],
  ])('with %j is refused', (args, code, cause) => {
    expect(parseCall(tool, args)).toEqual({ code, message: expect.stringContaining(cause) });
  });
});

test.each<[SiteTool, string]>([
  [toolOf({ url: '/things/{id}' }), 'not one of its parameters'],
  [{ ...toolOf({}), origin: 'https://other.test' }, 'not an allowed origin'],
  [toolOf({ headers: { 'x-a': { $param: 'a' } } }, [{ name: 'a', type: 'string' }]), 'into a header'],
  [toolOf({ headers: { 'x-a': { $token: 'abc' } } }), 'no valid source'],
  [
    toolOf({}, [
      {
        name: 'a',
        type: 'string',
        lookup: { id: 'id', name: 'name', list: toolOf({ method: 'DELETE' }).steps[0] as any },
      },
    ]),
    'before its card',
  ],
])('an unfit tool is refused (%#)', (tool, cause) => {
  expect(checkTool(tool, [ORIGIN])?.message).toContain(cause);
});

test('the review names each token, and the hash follows content but not the order of keys', async () => {
  const tool = toolOf({
    method: 'POST',
    body: { pad: 'x'.repeat(700), t: { $token: { from: 'cookie', name: 'sid' } } },
  });
  expect((await summarize(tool, false)).does.join()).toContain('token from cookie sid');
  expect(await hashOfTool(Object.fromEntries(Object.entries(tool).reverse()) as SiteTool)).toBe(await hashOfTool(tool));
  expect(await hashOfTool({ ...tool, description: 'Other.' })).not.toBe(await hashOfTool(tool));
});
