import type { SiteTool } from '@sitebridge/protocol';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { reading, texts, writing } from '../testing/sample-tools';
import { listing, nearest } from './listing';
import { pinnedTool } from './pinned-tool';

const id = { name: 'id', type: 'integer', required: true } as const;
const THINGS = 'issue user repository label milestone release branch team invoice category'.split(' ');
const PARTS = ['', ...'comment attachment subscription reaction key hook tag topic secret'.split(' ')];
const updateUser = writing('update_user', [
  id,
  ...texts('username', 'first_name', 'last_name', 'email'),
  { name: 'is_active', type: 'boolean', description: 'Active' },
  { name: 'groups', type: 'array', lookup: 'page' },
  { name: 'role', type: 'string', options: ['admin', 'member'] },
  ...texts('street', 'city', 'zip', 'phone', 'fax', 'shoe_size'),
]);
const OWN = [
  updateUser,
  reading(
    'list_users',
    ['id', 'username', 'email'],
    [...texts('q'), { name: 'groups', type: 'string', lookup: 'page' }],
    'List the users',
  ),
  writing('close_issue', [id]),
  reading('product_variants', ['id', 'price', 'stockOnHand']),
  writing('update_product_variant', [id, { name: 'price', type: 'integer' }], 'Prices are in cents. More text.'),
];
const MANY = THINGS.flatMap((thing) =>
  PARTS.flatMap((part) => {
    const noun = [thing, part].filter(Boolean).join('_');
    return [
      reading(`list_${noun}s`, ['id', 'title']),
      reading(`get_${noun}`, ['id', 'title'], [id]),
      ...['create', 'update', 'delete'].map((verb) => writing(`${verb}_${noun}`, [id, ...texts('title', 'body')])),
    ];
  }),
).filter(({ name }) => !OWN.some((tool) => tool.name === name));
const all = (isOn: (tool: SiteTool) => boolean = () => true) =>
  [...MANY, ...OWN].map((tool) => ({ tool, enabled: isOn(tool) }));
const shown = (query: string, tools = all()) =>
  listing(tools, query).lines.flatMap((line) => /^(\w+)\(/.exec(line)?.[1] ?? []);

test.each([
  ['create close issue', ['close_issue', 'create_issue']],
  ['list update user', ['list_users', 'update_user']],
  ['edit the users, and find them', ['list_users', 'update_user']],
  ['list_users update_user', ['list_users', 'update_user']],
  ['product variant stock price', ['product_variants', 'update_product_variant']],
  ['remove categories', ['delete_category']],
  ['add a comment to an issue', ['create_issue_comment']],
  ['list repos', ['list_repositorys']],
  ['shoe size', ['update_user']],
])('among 500 tools, %j finds %j first, in a small reply', (query, names) => {
  expect(shown(query).slice(0, names.length).sort()).toEqual(names);
  expect(countTokens(listing(all(), query).lines.join('\n'))).toBeLessThan(150);
});

test('a line says what a call needs, keeps what the query names, and leaves out what adds nothing', () => {
  const line = (query: string) => listing(all(), query).lines[0];
  expect(line('update user')).toBe(
    'update_user(id*, username, first_name, last_name, email, is_active:bool, groups:names[], role:admin|member, street, city, …+4) writes',
  );
  expect(line('update user fax')).toContain('street, fax, …+4)');
  expect(line('list users')).toBe('list_users(q, groups:name) → id, username, email');
  expect(line('update variant')).toBe('update_product_variant(id*, price) writes · Prices are in cents.');
});

test('an exact name gives the tool in full', () => {
  expect(listing(all(), 'update_user').lines[0]).toMatch(/^update_user\(id\*:integer, .*fax, shoe_size\) writes$/);
});

test('tools that are off are only named, with the way to enable them', () => {
  const tools = all(({ name }) => name === 'list_issues');
  expect(listing(tools, 'close issue')).toEqual({
    notes: [expect.stringContaining('side panel')],
    lines: ['list_issues() → id, title', expect.stringMatching(/^off: close_issue /)],
  });
  expect(listing(tools, '').notes[0]).toMatch(/^1 on, 502 off\./);
});

test('no query, no match and no tools each get a short answer', () => {
  expect(countTokens(listing(all(), '').lines.join())).toBeLessThan(200);
  expect(listing(all(), 'zebra').notes[0]).toMatch(/^Nothing matches\. 503 on/);
  expect(listing([], 'user').notes[0]).toContain('"Learn"');
  expect(nearest(all(), 'editUser')[0]).toMatch(/^near: update_user /);
});

test('a pinned tool has a flat schema under 4 KB, however large the tool is', () => {
  const wide = texts(...Array.from({ length: 399 }, (_, index) => `field_number_${index}`));
  const [small, large] = [updateUser, writing('save', [...wide, id])].map((tool) => pinnedTool(tool).definition);
  expect(small?.inputSchema['properties']).toMatchObject({
    groups: { type: 'array', items: { type: 'string' } },
    role: { type: 'string', enum: ['admin', 'member'] },
    rows: { type: 'array', items: { type: 'object' } },
  });
  expect(small?.annotations).toMatchObject({ readOnlyHint: false, destructiveHint: true });
  expect(JSON.stringify(large?.inputSchema).length).toBeLessThan(4_096);
  expect(large?.inputSchema).toMatchObject({ required: ['id'], properties: { id: { type: 'integer' } } });
  const { annotations, inputSchema } = pinnedTool(reading('list', [], texts('limit'))).definition;
  expect(annotations.readOnlyHint).toBe(true);
  expect(inputSchema['properties']).toMatchObject({ limit: { type: 'string' }, _limit: { type: 'integer' } });
});
