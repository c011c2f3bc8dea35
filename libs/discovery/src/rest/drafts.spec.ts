import { effectOfTool } from '@sitebridge/site-tools';
import { draftsFromOperations } from './drafts';
import { constant, NUMBER, seen, signature, SITE, TEXT, toolsOf } from './testing/seen';

const user = { id: 1, name: 'Ann', email: 'a@b.test' };
const token = { from: 'meta', name: 'csrf-token' } as const;
const users = [
  seen('GET /api/v1/users', { got: [user] }),
  seen('GET /api/v1/users/search', { query: { q: TEXT }, got: [user] }),
  seen('GET /api/v1/users/{id}', { got: user }),
  seen('POST /api/v1/users', { sent: { name: 'Bo', email: 'b' }, got: user }),
  seen('PATCH /api/v1/users/{id}', { sent: { name: 'Bo' } }),
  seen('DELETE /api/v1/users/{id}'),
  seen('POST /api/v1/users/{id}/archive'),
  seen('PUT /api/v1/users/{id}/avatar', { sent: { color: 'red' } }),
  seen('GET /api/v1/teams/{id}/users', { got: [user] }),
];

test('tools are named by method and path, and the shorter address gets the shorter name', () => {
  const tools = toolsOf(...users);
  expect(Object.keys(tools).sort().join(' ')).toBe(
    'archive_user create_user delete_user get_user list_team_users list_users search_users update_user update_user_avatar',
  );
  expect(tools['list_users']!.description).toBe('List users (/api/v1/users)');
  expect(signature(tools['create_user']!)).toBe('email name!');
});

test('the order of requests and of their keys changes nothing', () => {
  const turned = JSON.parse(JSON.stringify(users.toReversed()), (_key, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );
  expect(JSON.stringify(draftsFromOperations(turned))).toBe(JSON.stringify(draftsFromOperations(users)));
});

test('a write keeps its key when its read is found and makes it an update', () => {
  const [alone] = draftsFromOperations([users[4]!]).drafts;
  const paired = draftsFromOperations(users).drafts.find(({ key }) => key === alone!.key);
  expect([alone!.tool.steps[0].do, paired!.tool.steps[0].do]).toEqual(['fetch', 'update']);
});

test('commands in the query tell tools apart', () => {
  const ajax = (action: string) => seen('GET /admin-ajax.php', { query: { action: constant(action) }, got: [user] });
  const tools = toolsOf(ajax('load_orders'), ajax('load_carts'));
  expect(Object.keys(tools)).toEqual(['load_carts', 'load_orders']);
  expect(tools['load_carts']!.step.request.query).toEqual({ action: 'load_carts' });
});

test('a wrapper is seen through, and tokens and constants are no parameters', () => {
  const { create_user } = toolsOf(
    seen('POST /users.json', {
      sent: { user: { name: 'Bo', address: { city: 'Oslo' }, tags: ['a'] } },
      also: { authenticity_token: { ...TEXT, token }, commit: constant('Save') },
      headers: { 'X-CSRF-Token': { ...TEXT, token } },
    }),
  );
  expect(signature(create_user!)).toBe('address.city name! tags');
  expect(create_user!.step.request).toEqual({
    method: 'POST',
    url: `${SITE}/users.json`,
    headers: { 'X-CSRF-Token': { $token: token } },
    body: {
      authenticity_token: { $token: token },
      commit: 'Save',
      user: { name: { $param: 'name' }, address: { city: { $param: 'address.city' } }, tags: { $param: 'tags' } },
    },
  });
});

test('a filter that never varied is optional, and the site’s sort leaves the name to the run option', () => {
  const query = { state: constant('open'), format: constant('json'), sort: TEXT, project_id: NUMBER, _: NUMBER };
  const { list_issues } = toolsOf(seen('GET /issues', { query, got: [user] }));
  expect(signature(list_issues!)).toBe('project_id! site_sort state');
  expect(list_issues!.step.request.query).toMatchObject({ format: 'json', sort: { $param: 'site_sort' } });
});

test('an optional parameter that looks like a command does not cost a read its effect', () => {
  const { list_logs } = toolsOf(seen('GET /logs', { query: { download: { ...TEXT, optional: true } }, got: [user] }));
  expect([signature(list_logs!), effectOfTool(list_logs!)]).toEqual(['', 'read']);
});

test('what needs a secret or a file, and what is only noise, is listed and not offered', () => {
  const { drafts, skipped } = draftsFromOperations([
    seen('POST /sessions', { sent: { email: 'a', password: 'b' } }),
    seen('POST /photos', { also: { photo: { ...TEXT, format: 'file' } }, encoding: 'multipart' }),
    seen('POST /logout'),
    seen('POST /g/collect', { sent: { event: 'view' } }),
    seen('GET /locales/en.json', { got: { hello: 'Hello' } }),
    seen('GET /analytics/visits', { got: [{ day: 1 }] }),
  ]);
  expect(drafts.map(({ tool }) => tool.name)).toEqual(['list_visits']);
  expect(skipped.toSorted()).toEqual([
    'GET /locales/en.json: it is a static file.',
    'POST /g/collect: it is analytics or telemetry.',
    'POST /logout: it signs in or out.',
    'POST /photos: it needs a file.',
    'POST /sessions: it needs a secret.',
  ]);
});

test('a list shows the id, the name, the state and short values', () => {
  const row = {
    ...{ body: 'text', html_url: 'https://a.test/1', api_key: 'k', created_at: '2020-01-01', labels: [{ name: 'a' }] },
    ...{ id: 1, title: 'T', state: 'open', author: { id: 1, login: 'ann' }, comments: 2 },
  };
  const { step } = toolsOf(seen('GET /issues', { got: { data: { items: [row] }, errors: [] } }))['list_issues']!;
  expect(step.at).toBe('data.items');
  expect(step.shown).toEqual(['id', 'title', 'state', 'author.login', 'comments', 'created_at']);
  expect(step.fields).toContain('labels.name');
  expect(step.fields).not.toContain('api_key');
});

test('a record that holds a list is not taken for the list', () => {
  const tools = toolsOf(
    seen('GET /orders/{id}', { got: { order: { id: 1, items: [user] } } }),
    seen('GET /cart', { got: { id: 1, items: [user] } }),
  );
  expect([tools['get_order']!.step.at, tools['get_cart']!.step.at]).toEqual(['order', undefined]);
});

const [rows, next] = [[user], `${SITE}/users?page=2`];
test.each([
  [
    'Django REST framework',
    {},
    { count: 9, next, previous: null, results: rows },
    { by: 'link', next: 'next', total: 'count' },
  ],
  [
    'the same, on one page',
    {},
    { count: 1, next: null, previous: null, results: rows },
    { by: 'link', next: 'next', total: 'count' },
  ],
  [
    'Laravel',
    { page: NUMBER },
    { data: rows, links: { next }, meta: { current_page: 1, total: 9 } },
    { by: 'page', param: 'page', total: 'meta.total' },
  ],
  [
    'Spring',
    { size: constant(20) },
    { content: rows, number: 0, totalElements: 9, totalPages: 1 },
    { by: 'page', param: 'page', first: 0, sizeParam: 'size', size: 100, total: 'totalElements' },
  ],
  [
    'HAL',
    {},
    { _embedded: { users: rows }, _links: { next: { href: next } } },
    { by: 'link', next: '_links.next.href' },
  ],
  [
    'OData',
    { $skip: NUMBER, $top: NUMBER },
    { value: rows, '@odata.count': 9 },
    { by: 'offset', param: 'skip', sizeParam: 'top', size: 100, total: '@odata.count' },
  ],
  ['JSON:API', { 'page[number]': NUMBER }, { data: rows }, { by: 'page', param: 'page_number' }],
  [
    'a cursor that no request showed',
    {},
    { users: rows, has_more: true, next_cursor: 'c' },
    { by: 'cursor', param: 'cursor', next: 'next_cursor', more: 'has_more' },
  ],
  [
    'a page token',
    { pageToken: TEXT },
    { items: rows, nextPageToken: 'c' },
    { by: 'cursor', param: 'pageToken', next: 'nextPageToken' },
  ],
  ['an echoed offset', {}, { users: rows, total: 9, skip: 0 }, { by: 'offset', param: 'skip', total: 'total' }],
  ['a bare list', {}, rows, undefined],
])('paging: %s', (_name, query, got, paging) => {
  const { list_users } = toolsOf(seen('GET /users', { query, got }));
  expect(list_users!.step.paging).toEqual(paging);
  expect([signature(list_users!), effectOfTool(list_users!)]).toEqual(['', 'read']);
});

test('a Link header pages a list', () => {
  const { list_users } = toolsOf(seen('GET /users', { query: { per_page: constant(10) }, got: rows, linksOn: true }));
  expect(list_users!.step.paging).toEqual({ by: 'link', sizeParam: 'per_page', size: 100 });
});

test('ids take names where a list within reach has both', () => {
  const { create_issue } = toolsOf(
    seen('POST /projects/{project_id}/issues', { sent: { label_ids: [1], assigneeId: 1, board_id: 1, sprint_id: 1 } }),
    seen('GET /labels', { got: [user] }),
    seen('GET /projects/{id}/labels', { got: [user] }),
    seen('GET /users', { got: { users: [{ id: 1, username: 'ann' }] } }),
    seen('GET /teams/{id}/boards', { got: [user] }),
    seen('GET /sprints', { query: { board_id: NUMBER }, got: [user] }),
  );
  const lookups = create_issue!.params.flatMap(({ name, lookup }) =>
    typeof lookup === 'object' ? `${name} ${lookup.list.request.url} ${lookup.name}` : [],
  );
  expect(lookups).toEqual([`assigneeId ${SITE}/users username`, `label_ids ${SITE}/projects/{project_id}/labels name`]);
});
