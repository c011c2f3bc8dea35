// Sites that give tools, one for each source.
import { text } from 'node:stream/consumers';
import type { Page } from '@playwright/test';
import { buildSchema, graphqlSync } from 'graphql';
import { answer, type Routes } from '../../e2e/libraries/shop';

const AREAS = 'sales stock billing support staff fleet legal retail travel media'.split(' ');
const THINGS = 'order invoice ticket report contract account project vendor budget event'.split(' ');
const capital = (word: string) => word[0]!.toUpperCase() + word.slice(1);
/** `SalesOrder` and 99 more. Each has five operations. */
const KINDS = AREAS.flatMap((area) => THINGS.map((thing) => capital(area) + capital(thing)));
const RECORDS = Array.from({ length: 100 }, (_, index) => ({
  id: index + 1,
  name: `Record ${index + 1}`,
  amount: index,
}));

export const OPERATIONS = KINDS.length * 5;
export const SPECIFICATION = `A specification of ${OPERATIONS} operations`;

export interface Source {
  readonly name: string;
  routes(): Routes;
  /** What the person does before the last request. */
  lead?(tab: Page, origin: string): Promise<unknown>;
  last(tab: Page, origin: string): Promise<unknown>;
  /** It is done when it has given this many tools, and these must then be among them. */
  readonly count: number;
  readonly names: readonly string[];
}

const json = (data: unknown) => answer('json', JSON.stringify(data));

function request(tab: Page, method: string, path: string, data?: unknown) {
  const options = { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(data) };
  return tab.evaluate(async ([address, init]) => void (await (await fetch(address, init)).text()), [
    path,
    options,
  ] as const);
}

export function specification(origin: string) {
  const content = (schema: object) => ({ content: { 'application/json': { schema } } });
  const paths = KINDS.flatMap((kind) => {
    const one = { $ref: `#/components/schemas/${kind}` };
    const operation = (verb: string, gives: object, more = {}) => ({
      operationId: verb + kind + (verb === 'list' ? 's' : ''),
      summary: `${capital(verb)} ${kind}`,
      responses: { 200: { description: 'Done', ...content(gives) } },
      ...more,
    });
    const integer = (name: string, place: string) => ({
      name,
      in: place,
      required: place === 'path',
      schema: { type: 'integer' },
    });
    const takes = { requestBody: content(one) };
    const paged = { parameters: [integer('page', 'query'), integer('per_page', 'query')] };
    const [path, parameters] = [`/${kind.toLowerCase()}s`, [integer('id', 'path')]];
    return [
      [path, { get: operation('list', { type: 'array', items: one }, paged), post: operation('create', one, takes) }],
      [
        `${path}/{id}`,
        {
          parameters,
          get: operation('get', one),
          patch: operation('update', one, takes),
          delete: operation('delete', one),
        },
      ],
    ];
  });
  const properties = { id: { type: 'integer', readOnly: true }, name: { type: 'string' }, amount: { type: 'integer' } };
  return {
    openapi: '3.0.3',
    info: { title: 'Office', version: '1' },
    servers: [{ url: `${origin}/api` }],
    paths: Object.fromEntries(paths),
    components: { schemas: Object.fromEntries(KINDS.map((kind) => [kind, { type: 'object', properties }])) },
  };
}

export function specifiedRoutes(): Routes {
  return { '/api/:kind': json(RECORDS) };
}

function graphqlRoutes(): Routes {
  const each = (write: (kind: string, field: string) => string) =>
    KINDS.map((kind) => write(kind, kind[0]!.toLowerCase() + kind.slice(1))).join('\n');
  const schema = buildSchema(`
    ${each((kind) => `type ${kind} { id: ID! name: String amount: Int } input ${kind}Input { name: String amount: Int }`)}
    type Query { ${each((kind, field) => `${field}s(offset: Int, limit: Int): [${kind}!]! ${field}(id: ID!): ${kind}`)} }
    type Mutation { ${each((kind) => `create${kind}(input: ${kind}Input!): ${kind} update${kind}(id: ID!, input: ${kind}Input!): ${kind} delete${kind}(id: ID!): Boolean`)} }`);
  return {
    '/graphql': (response) =>
      void text(response.req).then((body) =>
        json(graphqlSync({ schema, source: JSON.parse(body).query, rootValue: { salesOrders: RECORDS } }))(response),
      ),
  };
}

function adminRoutes(): Routes {
  const page = (title: string, body: string) =>
    answer('html', `<!doctype html><title>${title}</title><h1>${title}</h1>${body}`);
  const rows = RECORDS.map(
    ({ id, name, amount }) => `<tr><td><a href="/admin/customers/${id}/edit">${name}</a></td><td>${amount}</td></tr>`,
  );
  const fields = ['name', 'email', 'phone', 'street', 'city', 'country'].map(
    (name) => `<p><label>${capital(name)} <input name="${name}" value="Their ${name}"></label>`,
  );
  return {
    '/admin/customers': page(
      'Customers',
      `<table><thead><tr><th>Name<th>Amount</thead><tbody>${rows.join('')}</tbody></table>`,
    ),
    '/admin/customers/:id/edit': page(
      'Edit customer',
      `<form method="post">${fields.join('')}<button>Save</button></form>`,
    ),
  };
}

export const LEARNT_SOURCES: readonly Source[] = [
  {
    name: 'Traffic: a list, a record and a change',
    routes: () => ({ '/api/orders': json(RECORDS), '/api/orders/7': json(RECORDS[6]) }),
    lead: (tab) => request(tab, 'GET', '/api/orders').then(() => request(tab, 'GET', '/api/orders/7')),
    last: (tab) => request(tab, 'PATCH', '/api/orders/7', { amount: 6 }),
    count: 3,
    names: ['list_orders', 'get_order', 'update_order'],
  },
  {
    name: 'An admin: a table of 100 rows, then a form',
    routes: adminRoutes,
    lead: (tab, origin) => tab.goto(`${origin}/admin/customers`),
    last: (tab, origin) => tab.goto(`${origin}/admin/customers/7/edit`, { waitUntil: 'commit' }),
    count: 3,
    names: ['list_customers', 'update_customer'],
  },
  {
    name: `A GraphQL schema of ${OPERATIONS} operations`,
    routes: graphqlRoutes,
    last: (tab) => request(tab, 'POST', '/graphql', { query: '{ salesOrders { id name } }' }),
    count: OPERATIONS,
    names: ['sales_orders', 'update_media_event'],
  },
];
