import { Redactor } from '@sitebridge/policy';
import type { TokenSource } from '@sitebridge/protocol';
import type { Operation } from '../model';
import { callsIn, type Traffic } from './calls';
import { collectionsIn, describesPath, descriptionLinks, isOpenApi } from './descriptions';
import { operationsIn, withObserved } from './evidence';
import { observe } from './observe';
import { Seen } from './seen';
import { mergeShapes, shapeOfData } from './shapes';
import { sourceByName, sourceByValue } from './token-choice';

const ORIGIN = 'https://app.test';
const COOKIE: TokenSource = { from: 'cookie', name: 'csrftoken' };

function learn(requests: (Partial<Traffic> & { url: string })[], { typed = [] as string[], start = '/' } = {}) {
  const seen = new Seen();
  seen.noteTyped(typed);
  const sourceOf = (_name: string, value: string) => (value === 'kept-token' ? COOKIE : undefined);
  const knowledge = { seen, sourceOf, startUrl: ORIGIN + start, redactor: new Redactor(['known-secret']) };
  const skipped: string[] = [];
  let evidence: readonly Operation[] = [];
  for (const request of requests) {
    for (const call of callsIn({
      origin: ORIGIN,
      method: 'GET',
      headers: {},
      answer: {},
      ...request,
      url: ORIGIN + request.url,
    })) {
      seen.noteAnswer(call.answer);
      const observed = observe(call, knowledge);
      if (typeof observed === 'string') skipped.push(observed);
      else evidence = withObserved(evidence, observed);
    }
  }
  const operations = operationsIn(evidence, knowledge);
  return { operations, skipped, paths: operations.map(({ url }) => url.replace(ORIGIN, '')) };
}

function constantsOf(shapes: Operation['query'] = {}) {
  return Object.fromEntries(
    Object.entries(shapes).flatMap(([name, { constant }]) => (constant === undefined ? [] : [[name, constant]])),
  );
}

describe('shapes', () => {
  it('fit every sample', () => {
    const shape = mergeShapes(
      shapeOfData({ id: 1, price: 2, due: null }),
      shapeOfData({ id: 2, price: 2.5, due: '2026-01-02', tags: ['a'] }),
    );
    expect(shape.fields).toEqual({
      id: { type: 'integer', format: 'id' },
      price: { type: 'number' },
      due: { type: 'string', format: 'date' },
      tags: { type: 'array', items: { type: 'string' }, optional: true },
    });
  });

  it.each([
    [{ 17: 1, 18: 2 }],
    [{ 'ann@example.com': true }],
    [{ 'Quarterly report': 1 }],
    [{ ann: { login: 'ann' }, bob: { login: 'bob' } }],
    [{ Garage: { on: true }, Kitchen: { on: false } }],
  ])('keep no keys of %j', (data) => {
    expect(shapeOfData(data)).toEqual({ type: 'object' });
  });

  it('keep a wrapper that its record names as its type', () => {
    expect(shapeOfData({ user: { type: 'user' } }).fields).toHaveProperty('user');
  });

  it('are bounded in depth', () => {
    const deep = JSON.parse(`${'{"a":'.repeat(500)}1${'}'.repeat(500)}`);
    expect(JSON.stringify(shapeOfData(deep)).length).toBeLessThan(400);
  });
});

describe('addresses', () => {
  it('lose the parts that name records, also when a later answer shows it', () => {
    const { paths } = learn(
      [
        { url: '/api/teams/acme/users/ann/roles' },
        { url: '/api/teams/acme/users', answer: [{ username: 'ann', team: { slug: 'acme' } }] },
        { url: '/api/search/pumpkin' },
        { url: '/api/files/known-secret' },
        { url: '/rest/api/2/issue/7' },
        { url: '/rest/api/2/issue/PROJ-8' },
        { url: '/locales/en.json' },
      ],
      { typed: ['pumpkin'], start: '/acme/' },
    );
    expect(paths).toEqual([
      '/api/teams/acme/users/{id}/roles',
      '/api/teams/acme/users',
      '/api/search/{id}',
      '/api/files/{id}',
      '/rest/api/2/issue/{id}',
    ]);
  });

  it('are one operation for each command', () => {
    const { operations } = learn(['list', 'count', 'list'].map((action) => ({ url: `/ajax.php?action=${action}` })));
    expect(operations.map(({ query }) => constantsOf(query))).toEqual([{ action: 'list' }, { action: 'count' }]);
  });
});

describe('values', () => {
  it("are kept only if they are the program's", () => {
    const query = 'format=json&per_page=20&archived=false&q=plans&owner=7&type=mine&view=kitchen&_=1767225600000';
    const [operation] = learn(
      [2, 1].map((page) => ({ url: `/notes?page=${page}&${query}`, answer: [{ id: 1, room: 'kitchen' }] })),
      { typed: ['mine'] },
    ).operations;
    expect(constantsOf(operation?.query)).toEqual({ page: 1, format: 'json', per_page: 20, archived: false });
    expect(Object.keys(operation!.query)).not.toContain('_');
  });

  it("are not kept from a record's fields", () => {
    const record = { done: true, status: 'OPEN', title: 'URGENT', size: 12, order: 'second', page: 33 };
    const body = { ...record, notify: false };
    const [operation] = learn([
      { method: 'PUT', url: '/tasks/1', encoding: 'json', body, answer: { id: 1, ...record } },
    ]).operations;
    expect(constantsOf(operation?.body?.fields)).toEqual({ notify: false });
  });

  it('become tokens where the page keeps them, and stop the operation where it must and does not', () => {
    const headers = {
      'x-csrftoken': 'kept-token',
      'x-api-version': '2',
      'x-request-id': 'a1',
      'x-timezone': 'Europe/Oslo',
    };
    const { operations, skipped } = learn([
      { url: '/a', headers },
      { url: '/b', headers: { authorization: 'Bearer lost' } },
      { url: '/c', headers: { 'x-tenant': 'acme' } },
      { url: '/d/4', method: 'POST', encoding: 'form', body: { password: 'hunter2' } },
    ]);
    expect(operations.map((operation) => operation.headers)).toEqual([
      { 'x-csrftoken': { type: 'string', token: COOKIE }, 'x-api-version': { type: 'string', constant: '2' } },
    ]);
    expect(skipped.map((line) => line.split(' is ')[0])).toEqual([
      'GET /b: its authorization',
      'GET /c: its x-tenant',
      'POST /d/{id}: its password',
    ]);
  });

  it('leave a batch of GraphQL operations', () => {
    const body = [
      { query: 'query A { user(login: "ann") { id } }' },
      { query: 'query B { broken }' },
      { query: 'query C($id: ID) { post(id: $id) { id } }', variables: { id: 'p-ann' } },
    ];
    const answer = [{ data: { user: { id: 'ann' } } }, { errors: [{}] }, { data: { post: null } }];
    const { operations } = learn([{ method: 'POST', url: '/graphql', encoding: 'json', body, answer }]);
    expect(operations.map(({ graphql }) => graphql?.slice(0, 7))).toEqual(['query A', 'query C']);
    expect(JSON.stringify(operations)).not.toContain('ann');
  });
});

describe('token sources', () => {
  it('take a short value only from a place of a like name', () => {
    const places: TokenSource[] = [
      { from: 'cookie', name: 'page' },
      { from: 'localStorage', name: 'activeTenant' },
    ];
    expect(sourceByValue('x-tenant', '7', () => places)).toBe(places[1]);
    expect(sourceByValue('x-shop', '7', () => places)).toBeUndefined();
  });

  it('match only a CSRF token by its name', () => {
    const places: TokenSource[] = [COOKIE, { from: 'meta', name: 'csrf-param' }, { from: 'meta', name: 'csrf-token' }];
    expect(sourceByName('authenticity_token', places)).toBe(places[2]);
    expect(sourceByName('csrfmiddlewaretoken', [COOKIE])).toBe(COOKIE);
    expect(sourceByName('authorization', places)).toBeUndefined();
  });
});

describe('descriptions', () => {
  it.each([
    ['<link href="/a.yaml" rel=service-desc>', ['/a.yaml']],
    [
      '<a href="/api/swagger">API</a><a rel="nofollow" href="/x/openapi.json">x</a><a href="/about">y</a>',
      ['/api/swagger'],
    ],
    ['<redoc spec-url="/schema/"></redoc>', ['/schema/']],
    [
      '<script src="swagger-ui.js"></script><script>SwaggerUIBundle({ url: "/v3/api-docs" })</script>',
      ['/v3/api-docs'],
    ],
    ['<script>load({ url: "/data.json" })</script>', []],
  ])('are found in %s', (html, paths) => {
    expect(descriptionLinks(html, `${ORIGIN}/`)).toEqual(paths.map((path) => ORIGIN + path));
  });

  it('are told from other data, and have only their own paths', () => {
    const text = JSON.stringify({ swagger: '2.0', basePath: '/api/v1', paths: { '/user': {} } });
    expect([text, 'openapi: 3.1.0\npaths:\n', '{"file":{"openapi":"3.0.0"}}'].map(isOpenApi)).toEqual([
      true,
      true,
      false,
    ]);
    expect(['/api/v1/user', '/admin/user', '/api/v1/keys'].map((path) => describesPath(text, path))).toEqual([
      true,
      false,
      false,
    ]);
  });

  it("include a root's list of collections", () => {
    const root = { name: 'Shop', users: `${ORIGIN}/users/`, _links: { orders: { href: `${ORIGIN}/orders{?page}` } } };
    expect(collectionsIn(root)).toEqual([`${ORIGIN}/users/`, `${ORIGIN}/orders`]);
  });
});

test('a secret deep in a body is left to the update that carries it, and a lost token is not', () => {
  const put = (body: object) => learn([{ url: '/config', method: 'PUT', body, encoding: 'json' }]);
  const { operations } = put({ gui: { apiKey: 'canary' } });
  expect(operations[0]?.body?.fields?.['gui']?.fields).toEqual({ apiKey: { type: 'string' } });
  for (const data of [{ apiKey: 'canary' }, { meta: { csrf_token: 'canary' } }])
    expect(put(data).skipped).toEqual([expect.stringContaining('kept nowhere')]);
});
