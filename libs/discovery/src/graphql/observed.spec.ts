import { buildSchema } from 'graphql';
import type { Operation, Shape } from '../model';
import { draftsFromGraphql } from './observed';
import { checked, ENDPOINT, namesOf, paramOf, variablesFor } from './testing/checking';
import { LISTS, RELAY } from './testing/schemas';

function shape(value: any): Shape {
  if (Array.isArray(value)) return { type: 'array', items: shape(value[0]) };
  if (value === null || typeof value !== 'object')
    return { type: value === null ? 'null' : typeof value === 'number' ? 'integer' : (typeof value as 'string') };
  if ('constant' in value) return { ...shape(value.constant), ...value };
  return {
    type: 'object',
    fields: Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, shape(inner)])),
  };
}

function seen(graphql: string | undefined, variables: object, data: object): Operation {
  const headers = { 'x-channel': { type: 'string', token: { from: 'localStorage', name: 'channel' } } } as const;
  const request = { method: 'POST', url: ENDPOINT.url, path: {}, query: {}, headers } as const;
  return { source: 'traffic', ...request, graphql, body: shape(variables), response: shape({ data }) };
}

const ITEM = { id: '1', name: 'Rug', sku: 'R', price: 5, category: { id: '2' }, levels: [{ place: 'A', count: 1 }] };
const FRAGMENT = 'fragment F on Item { id name sku price category { id } levels { place count } }';
const OPERATIONS = [
  seen(
    `query List($options: Options) { items(options: $options) { items { ...F __typename } totalItems } } ${FRAGMENT}`,
    { options: { skip: { constant: 0 }, take: { constant: 10 } } },
    { items: { items: [ITEM], totalItems: 1 } },
  ),
  seen(`query One($id: ID!) { item(id: $id) { ...F } } ${FRAGMENT}`, { id: '1' }, { item: ITEM }),
  seen(
    'mutation Save($input: [ItemInput!]!) { updateItems(input: $input) { id } }',
    { input: [{ id: '1', sku: { constant: 'R' }, price: 6, categoryId: '2', levels: ITEM.levels, notify: true }] },
    { updateItems: [{ id: '1' }] },
  ),
];

test("a page's list pages by itself, with a choice of the fields that the page asked for", () => {
  const { step, params } = checked(draftsFromGraphql(OPERATIONS), buildSchema(LISTS))['items'];
  expect(params).toEqual([]);
  expect(step.request.graphql).toContain('items { ... on Item { ...Chosen } } totalItems');
  expect(step.fields).toEqual(['id', 'name', 'sku', 'price', 'category.id', 'levels.place', 'levels.count']);
  expect(step.paging).toMatchObject({ by: 'offset', total: 'data.items.totalItems' });
  expect(variablesFor(step.request, { skip: 100, take: 100 })).toEqual({ options: { skip: 100, take: 100 } });
});

test('a mutation keeps from the fresh record every field that the page sent', () => {
  const tool = checked(draftsFromGraphql(OPERATIONS), buildSchema(LISTS))['update_item'];
  expect(namesOf(tool)).toEqual(['id!', 'sku', 'price', 'categoryId', 'levels', 'notify']);
  expect(tool.step).toMatchObject({ keep: ['sku', 'price', 'categoryId', 'levels'], read: { at: 'data.item' } });
  expect(paramOf(tool, 'categoryId').field).toBe('category.id');
  expect(variablesFor(tool.step.write, { id: '3', price: 7 })).toEqual({ input: [{ id: '3', price: 7 }] });
});

test('a query for several things gives a tool for each, with only its own variables and fragments', () => {
  const text = `query Both($id: ID!, $take: Int) { item(id: $id) { ...F } recent(take: $take) { items { id } } } ${FRAGMENT}`;
  const both = seen(text, { id: '1', take: 5 }, { item: ITEM, recent: { items: [{ id: '1' }] } });
  const tools = checked(draftsFromGraphql([both]), buildSchema(LISTS));
  expect([namesOf(tools['item']), namesOf(tools['recent'])]).toEqual([['id!'], ['take']]);
});

test('a query with aliases or arguments in its rows is kept whole', () => {
  const text =
    'query ($after: String) { open: issues(first: 20, after: $after) { edges { node { id name: title } } pageInfo { endCursor hasNextPage } } }';
  const data = { open: { edges: [{ node: { id: '1', name: 'A' } }], pageInfo: { endCursor: 'c', hasNextPage: true } } };
  const { step } = checked(draftsFromGraphql([seen(text, { after: null }, data)]), buildSchema(RELAY))['issues'];
  expect(step.request.graphql).toBe(text);
  expect(step).toMatchObject({ at: 'data.open.edges.node', fields: ['id', 'name'], paging: { by: 'cursor' } });
});

test('a persisted query and a sign-in are skipped with a note', () => {
  const login = 'mutation ($input: Credentials!) { login(input: $input) }';
  const operations = [
    seen(undefined, {}, {}),
    seen(login, { input: { username: 'a', password: 'b' } }, { login: true }),
  ];
  expect(draftsFromGraphql(operations)).toEqual({
    drafts: [],
    skipped: [expect.stringContaining('sent no text'), 'login: its argument input takes a secret or a file.'],
  });
});
