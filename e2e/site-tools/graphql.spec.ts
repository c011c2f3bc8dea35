import { buildSchema, execute, NoSchemaIntrospectionCustomRule, parse, specifiedRules, validate } from 'graphql';
import type { Site } from '../support/fixtures';
import { expect, test } from './fixtures';

const SCHEMA = buildSchema(`
  type Shelf { id: ID! name: String! }
  type Book { id: ID! title: String! price: Int! stock: Int! note: String shelf: Shelf! }
  type BookList { items: [Book!]! totalItems: Int! }
  type TooCheapError { errorCode: String! message: String! }
  type Missing { errorCode: String! }
  union Saved = Book | TooCheapError
  union Found = Book | Missing
  type Deletion { result: String! message: String }
  input ListOptions { skip: Int take: Int }
  input BookInput { id: ID! title: String! price: Int note: String shelfId: ID }
  type Query { books(options: ListOptions): BookList! book(id: ID!): Found shelves: [Shelf!]! }
  type Mutation { updateBook(input: BookInput!): Saved! deleteBook(id: ID!): Deletion! }
`);
const WORKSPACE = 'wk7Qm2ZxP9tLr4Vb8Nc3';
const SHELVES = [
  { id: '1', name: 'Poetry' },
  { id: '2', name: 'Travel' },
];

const PAGE = `<button onclick="work()">Work</button><script>
  localStorage.workspaceToken = '${WORKSPACE}';
  const headers = { 'content-type': 'application/json', 'x-workspace-token': localStorage.workspaceToken };
  const ask = (query, variables) =>
    fetch('/graphql', { method: 'POST', headers, body: JSON.stringify({ query, variables }) }).then((r) => r.json());
  async function work() {
    await ask('query Books($options: ListOptions) { books(options: $options) { items { id title price stock } totalItems } }',
      { options: { skip: 0, take: 10 } });
    const { data } = await ask('query Book { book(id: "3") { ...Whole } } fragment Whole on Book { id title price note }');
    await ask('mutation Save($input: BookInput!) { updateBook(input: $input) { __typename ... on TooCheapError { message } } }',
      { input: { ...data.book, price: 4321 } });
    document.body.append('Saved');
  }
</script>`;

/** A real server, which gives 50 books at most for one request. Like many, it empties a note that is not sent. */
async function openShop(site: Site, introspection: boolean) {
  const books = Array.from({ length: 120 }, (_, index) => ({
    ...{ __typename: 'Book', id: String(index + 1), title: `Volume ${index + 1}`, price: 1000 + index },
    ...{ stock: index % 55, note: `Signed copy ${index + 1}` as string | null, shelf: SHELVES[0] },
  }));
  const rootValue = {
    shelves: SHELVES,
    books: ({ options: { skip, take } }: any) => ({
      items: books.slice(skip, skip + Math.min(take, 50)),
      totalItems: books.length,
    }),
    book: ({ id }: any) => books[id - 1] ?? { __typename: 'Missing', errorCode: 'MISSING' },
    deleteBook: () => ({ result: 'NOT_DELETED', message: 'It is on loan' }),
    updateBook({ input: { shelfId, ...input } }: any) {
      if (input.price > 9999) throw new Error('Nobody pays that');
      if (input.price < 100) return { __typename: 'TooCheapError', errorCode: 'TOO_CHEAP', message: 'Below cost' };
      return Object.assign(
        books[input.id - 1]!,
        !introspection && { note: null },
        input,
        shelfId && { shelf: SHELVES[shelfId - 1] },
      );
    },
  };
  const rules = [...specifiedRules, ...(introspection ? [] : [NoSchemaIntrospectionCustomRule])];
  site.route('/graphql', (response, request, body) => {
    if (request.headers['x-workspace-token'] !== WORKSPACE) return void response.writeHead(401).end();
    const { query, variables } = JSON.parse(body);
    const document = parse(query);
    const errors = validate(SCHEMA, document, rules);
    const result = errors.length
      ? { errors }
      : execute({ schema: SCHEMA, document, rootValue, variableValues: variables });
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(result));
  });
  await site.show(PAGE);
  return books;
}

for (const introspection of [true, false]) {
  test(`learns a GraphQL API from ${introspection ? 'its schema' : "the page's operations"}, then reads and writes other records`, async ({
    site,
    chrome,
    ai,
    person,
    toolsOf,
    enable,
  }) => {
    const books = await openShop(site, introspection);
    const run = (name: string, args: object) => ai.call('run_site_tool', { name, args });
    await chrome.flip(site.name, 'Learn');
    // Learning begins with a reading of the open page.
    await expect.poll(() => site.requests).toContain('GET /');
    await site.tab.getByRole('button', { name: 'Work' }).click();
    await site.tab.getByText('Saved').waitFor();
    const names = ['book', 'books', 'update_book', ...(introspection ? ['delete_book', 'shelves'] : [])];
    await expect.poll(async () => (await toolsOf()).map(({ name }) => name).sort()).toEqual(names.sort());
    await chrome.flip(site.name, 'Learn', false);
    expect(JSON.stringify(await toolsOf())).not.toMatch(
      new RegExp(`${WORKSPACE}|Volume|Signed copy|\\b4321\\b|\\\\"3\\\\"`),
    );
    await enable(...names);

    await test.step('a read by POST needs no card, pages by itself and asks only for the fields that it needs', async () => {
      site.requests.length = 0;
      const reply = await run('books', { where: ['stock < 1'], fields: ['id', 'price'] });
      expect(reply).toContain('3 matching, among 120 rows');
      expect(reply).toContain('id|price\n1|1000\n56|1055\n111|1110');
      expect(site.requests).toEqual(Array(3).fill(expect.stringContaining('items { id price stock }')));
    });

    await test.step('a mutation waits for its card, and leaves the other fields as they were', async () => {
      const before = structuredClone(books);
      const call = run('update_book', {
        rows: [
          { id: 56, price: 1160 },
          { id: 111, price: 1221 },
        ],
      });
      await expect(person.cards).toContainText('Volume 56');
      expect(books).toEqual(before);
      expect(await person.approve(call)).toContain('56, 111: saved and read back');
      expect(books).toEqual(
        before.with(55, { ...before[55]!, price: 1160 }).with(110, { ...before[110]!, price: 1221 }),
      );
    });

    await test.step('an error with status 200 is a failure, in a union or beside the data', async () => {
      expect(await person.approve(run('update_book', { id: 7, price: 5 }))).toMatch(
        /^failed.*value_rejected.*Below cost/s,
      );
      expect(await person.approve(run('update_book', { id: 7, price: 50_000 }))).toMatch(/^failed.*Nobody pays that/s);
      expect(books[6]!.price).toBe(1006);
    });
    if (!introspection) return;

    await test.step('the schema lets names stand for ids, and tells of errors that the page never met', async () => {
      expect(await person.approve(run('update_book', { id: 'Volume 90', shelfId: 'travel' }))).toContain(
        'Saved and read back',
      );
      expect(books[89]).toMatchObject({ title: 'Volume 90', price: 1089, shelf: { name: 'Travel' } });
      expect(await run('book', { id: 999, fields: ['title'] })).toMatch(/request_failed.*Missing/s);
      expect(await person.approve(run('delete_book', { id: 7 }))).toMatch(/^failed.*It is on loan/s);
    });
  });
}
