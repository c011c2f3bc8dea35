import { LIMITS } from '@sitebridge/protocol';
import { buildSchema, graphqlSync } from 'graphql';
import type { Findings } from '../model';
import { INTROSPECTION_QUERY } from './introspection';
import { draftsFromSchema } from './schema';
import { checked, ENDPOINT, namesOf, paramOf, variablesFor } from './testing/checking';
import { HASURA, LISTS, PRISMA, RELAY, SHOPIFY } from './testing/schemas';

function introspect(text: string) {
  return JSON.stringify(graphqlSync({ schema: buildSchema(text), source: INTROSPECTION_QUERY }));
}

function learn(text: string) {
  const findings = draftsFromSchema(introspect(text), ENDPOINT) as Findings;
  return { tools: checked(findings, buildSchema(text)), skipped: findings.skipped };
}

describe('lists with items and a total', () => {
  const { tools, skipped } = learn(LISTS);

  test('a list pages through its options, and leaves `sort` to the runner', () => {
    const { step, description } = tools['items'];
    expect(description).toBe('Lists items.');
    expect(step.at).toBe('data.items.items');
    expect(step.paging).toEqual({
      by: 'offset',
      param: 'skip',
      sizeParam: 'take',
      size: 100,
      total: 'data.items.totalItems',
    });
    expect(namesOf(tools['items'])).toEqual(['filter', 'site_sort']);
    expect(paramOf(tools['items'], 'filter').description).toBe('{name, sku, _and}, each {eq, contains…}');
    expect(variablesFor(step.request, { skip: 0, take: 100 })).toEqual({ options: { skip: 0, take: 100 } });
  });

  test('a list that cannot be paged still tells its total', () => {
    expect(tools['recent'].step.paging).toEqual({ by: 'link', total: 'data.recent.totalItems' });
    expect(namesOf(tools['recent'])).toEqual(['take']);
  });

  test('fields include deprecated and related ones, and none that is secret or needs an argument', () => {
    const { fields, shown } = tools['items'].step;
    expect(fields).toEqual(expect.arrayContaining(['stock', 'category.name', 'tags.id', 'levels.count', 'parent.sku']));
    expect(fields.join()).not.toMatch(/apiKey|thumbnail|category\.items|parent\.parent/);
    expect(shown.slice(0, 5)).toEqual(['id', 'name', 'sku', 'price', 'stock']);
  });

  test('an update reads the record, and keeps what is required and its version', () => {
    const tool = tools['update_item'];
    expect(namesOf(tool)).toEqual([
      'id!',
      'sku',
      'version',
      'price',
      'stocking',
      'categoryId',
      'tagIds',
      'levels',
      'notify',
    ]);
    expect(tool.step).toMatchObject({
      do: 'update',
      keys: ['id'],
      keep: ['sku', 'version'],
      read: { at: 'data.item' },
    });
    expect(tool.step.read.fields).toEqual(expect.arrayContaining(['updatedAt', 'category.id', 'levels.place']));
    expect(paramOf(tool, 'stocking').options).toEqual(['TRACKED', 'UNTRACKED']);
    expect(paramOf(tool, 'tagIds')).toMatchObject({
      field: 'tags.id',
      lookup: { list: { at: 'data.categories.items' } },
    });
    expect(paramOf(tool, 'id').lookup).toMatchObject({ id: 'id', name: 'name', list: { at: 'data.items.items' } });
  });

  test('the errors of a union are selected', () => {
    const { write, read } = tools['update_item'].step;
    expect(write.graphql).toContain('... on TakenError { errorCode message }');
    expect(write.graphql).toContain('... on NotFound { errorMessage: __typename }');
    expect(read.request.graphql).toContain('... on Item { ...Chosen } ... on TakenError { errorMessage');
  });

  test('a mutation of many is offered for one, and reads a list if no query takes an id', () => {
    const { write, read } = tools['update_category'].step;
    expect(variablesFor(write, { id: '1', name: 'Rugs' })).toEqual({ input: [{ id: '1', name: 'Rugs' }] });
    expect(read.at).toBe('data.categories.items');
  });

  test("a mutation is not paired with what it returns when the id may be another record's", () => {
    expect(tools['update_item_photo'].step.do).toBe('fetch');
    expect(tools['delete_item'].step.do).toBe('fetch');
  });

  test('says what it left out', () => {
    expect(skipped).toEqual([
      'accessToken: it deals in secrets.',
      'updateItems: update_item does the same with rows.',
      'login: its argument input takes a secret or a file.',
      'attach: its argument file takes a secret or a file.',
    ]);
  });
});

test('Relay: connections page by cursor, and a record is read through `node`', () => {
  const { tools } = learn(RELAY);
  expect(tools['issues'].step).toMatchObject({
    at: 'data.issues.edges.node',
    paging: { by: 'cursor', param: 'after', sizeParam: 'first', next: 'data.issues.pageInfo.endCursor' },
    fields: ['id', 'title', 'body', 'assignee.id', 'assignee.login'],
  });
  expect(tools['issues'].params).toEqual([]);
  expect(tools['users'].step.at).toBe('data.users.nodes');
  expect(tools['search'].step.request.graphql).toContain('... on Issue { id title } ... on User { id login }');
  const update = tools['update_issue'];
  expect(namesOf(update)).toEqual(['issueId!', 'title', 'assigneeId']);
  expect(update.step.read.request.graphql).toContain('node(id: $id) { ... on Issue { ...Chosen } }');
  expect(variablesFor(update.step.read.request, { issueId: 'I1' })).toEqual({ id: 'I1' });
  expect(paramOf(update, 'assigneeId').lookup).toMatchObject({ name: 'login' });
});

test('Hasura: a change never sets the id, and a condition is never left empty', () => {
  const { tools } = learn(HASURA);
  expect(tools['users'].step.paging).toMatchObject({ by: 'offset', param: 'offset', sizeParam: 'limit' });
  expect(namesOf(tools['users'])).toEqual(['site_where']);
  expect(namesOf(tools['update_users_by_pk'])).toEqual(['id!', 'name', 'age']);
  const { write, read } = tools['update_users_by_pk'].step;
  expect(variablesFor(write, { id: 1, age: 30 })).toEqual({ pk_columns: { id: 1 }, _set: { age: 30 } });
  expect(read.at).toBe('data.users_by_pk');
  expect(namesOf(tools['delete_users'])).toEqual(['where!']);
  expect(tools['update_users'].step.do).toBe('fetch');
});

test('Prisma: values are wrapped in `set`, and the record is found by its id alone', () => {
  const { tools } = learn(PRISMA);
  expect(tools['posts'].step.paging.by).toBe('offset');
  expect(namesOf(tools['update_one_post'])).toEqual(['id!', 'slug', 'title']);
  const { write, read } = tools['update_one_post'].step;
  expect(variablesFor(write, { id: 1, slug: 'a' })).toEqual({ where: { id: 1 }, data: { slug: { set: 'a' } } });
  expect(variablesFor(read.request, { id: 1 })).toEqual({ where: { id: 1 } });
});

test("Shopify and Lighthouse: a payload's errors are selected, and pages have numbers", () => {
  const { tools } = learn(SHOPIFY);
  expect(tools['products'].step.paging).toMatchObject({ by: 'page', more: 'data.products.paginatorInfo.hasMorePages' });
  expect(namesOf(tools['product_update'])).toEqual(['id!', 'title', 'tags', 'seo']);
  const { write, read } = tools['product_update'].step;
  expect(write.graphql).toContain('{ __typename product { id title } userErrors { field message } }');
  expect(read.fields).toEqual(['id', 'title', 'tags', 'seo.title', 'seo.description']);
});

test('a huge circular schema gives a bounded number of small tools', () => {
  const many = (count: number, line: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => line(index)).join(' ');
  const text = `type Ring { id: ID! ${many(500, (index) => `f${index}: Ring`)} } type Loop { inner: Loop }
    input Nest { input: Nest name: String }
    type Query { loop(input: Nest): Loop ${many(LIMITS.toolsPerSite + 4, (index) => `ring${index}: Ring`)} }`;
  const { drafts, skipped } = draftsFromSchema(introspect(text), ENDPOINT) as Findings;
  expect(drafts).toHaveLength(LIMITS.toolsPerSite);
  expect(skipped).toEqual([expect.stringMatching(/^5 more operations/)]);
  expect(Math.max(...drafts.map(({ tool }) => JSON.stringify(tool).length))).toBeLessThan(2_500);
  checked({ drafts: drafts.slice(0, 2), skipped }, buildSchema(text));
});

test.each([
  ['<html>', /holds no GraphQL schema/],
  ['null', /holds no GraphQL schema/],
  ['{"errors":[{"message":"Introspection is off"}]}', /holds no GraphQL schema/],
  ['{"data":{"__schema":{"types":7}}}', /is broken/],
  [introspect(PRISMA).replace('"name":"Post","fields"', '"name":"Other","fields"'), /is broken.*Post/],
])('a broken answer is refused: %#', (text, message) => {
  expect(draftsFromSchema(text, ENDPOINT)).toEqual({ code: 'invalid_input', message: expect.stringMatching(message) });
});

test('a byte order mark changes nothing', () => {
  expect(draftsFromSchema(`\uFEFF${introspect(PRISMA)}`, ENDPOINT)).toEqual(
    draftsFromSchema(introspect(PRISMA), ENDPOINT),
  );
});
