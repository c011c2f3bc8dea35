import { buildSchema, parse, validate } from 'graphql';
import { withoutLiterals } from './literals';
import { RELAY } from './testing/schemas';

test.each([
  ['{ node(id: "I_77") { id } } # for Ada', 'query ($id: ID!) { node(id: $id) { id } }'],
  [
    '{ issues(first: 20, after: "c9") { totalCount } }',
    'query ($after: String) { issues(first: 20, after: $after) { totalCount } }',
  ],
  [
    'query Find($q: String = "Ada") { search(query: $q) { __typename } }',
    'query Find($q: String!) { search(query: $q) { __typename } }',
  ],
  [
    'mutation ($title: ID!) { updateIssue(input: {issueId: $title, title: """Ada"""}) { issue { id } } }',
    'mutation ($title: ID!, $title_2: String!) { updateIssue(input: {issueId: $title, title: $title_2}) { issue { id } } }',
  ],
])('%s stays valid without its data', (given, wanted) => {
  expect(withoutLiterals(given)).toBe(wanted);
  expect(validate(buildSchema(RELAY), parse(wanted))).toEqual([]);
});

test('of several operations, only the one that ran is kept, with its fragments', () => {
  const document = 'query A { node(id: 1) { ...F } } query B { user(born: "1815") { id } } fragment F on Node { id }';
  expect(withoutLiterals(document, 'A')).toBe('query A($id: ID!) { node(id: $id) { ...F } } fragment F on Node { id }');
  expect(withoutLiterals(document)).toBeUndefined();
});

test.each([
  '{ orders(since: "2024-01-01") { id } }',
  '{ users_by_pk(id: 7) { name } }',
  'mutation { pay(amount: 12.5) }',
  '{ user_4471: viewer { id } }',
  'type Query { id: ID }',
  'SELECT 1',
])('%s is not kept', (document) => {
  expect(withoutLiterals(document)).toBeUndefined();
});
