import { Redactor } from '@sitebridge/policy';
import type { ServedButton, ServedField, ServedFilter, ServedForm, SiteTool } from '@sitebridge/protocol';
import { effectOfTool, matchAddress, summarize } from '@sitebridge/site-tools';
import { draftsFromPages } from './drafts-from-pages';
import { factsOfPage, type PageFacts } from './facts';

const SITE = 'https://app.test';
const redact = (address: string) => new Redactor(['known-secret']).url(address);

function field(name: string, more: Partial<ServedField> = {}): ServedField {
  return { name, label: '', kind: 'text', values: [''], choices: [], required: false, ...more };
}

function form(
  path: string,
  fields: ServedField[],
  buttons: Partial<ServedButton>[],
  more: Partial<ServedForm> = {},
): ServedForm {
  const action = SITE + path;
  const all = buttons.map((button) => ({ label: '', name: '', value: '', action, ...button }));
  return { action, fields, buttons: all, method: 'post', place: 'main', ...more };
}

function formPage(path: string, ...forms: ServedForm[]) {
  return factsOfPage(
    SITE + path,
    { lists: [], filters: [] },
    { forms, title: '', alerts: [], fieldErrors: [], text: '' },
    redact,
  );
}

function listPage(path: string, links: string[], filters: ServedFilter[] = []) {
  const rows = links.map((link) => ({
    cells: { title: `About ${link}`, author: 'Ada' },
    links: [`${SITE}/people/1`, SITE + link],
  }));
  const lists = [{ selector: '#rows > tbody > tr', isTable: true, rows }];
  return factsOfPage(
    SITE + path,
    { lists, filters },
    { forms: [], title: '', alerts: [], fieldErrors: [], text: '' },
    redact,
  );
}

function toolsOf(...pages: PageFacts[]): Record<string, SiteTool> {
  return Object.fromEntries(draftsFromPages(pages).drafts.map(({ tool }) => [tool.name, tool]));
}

const choices = (...values: string[]) => values.map((value) => ({ value, label: value }));

test('a list takes its filters under plain names, with options only where they are the program’s own', () => {
  const filters = [
    { key: 'q', label: 'Search', choices: [] },
    { key: 'groups__id__exact', label: '', choices: [{ value: '3', label: 'contractors' }] },
    { key: 'tag', label: '', choices: choices('merger', 'layoffs') },
    { key: 'status', label: '', choices: choices('draft', 'live') },
    { key: 'sort', label: '', choices: choices('new', 'old') },
    { key: 'per_page', label: '', choices: choices('10', '50') },
  ];
  const tools = toolsOf(listPage('/posts?q=private', ['/posts/1', '/posts/2'], filters));
  expect(Object.keys(tools)).toEqual(['list_posts', 'get_post']);
  expect(tools['list_posts']).toMatchObject({
    params: [
      { name: 'q' },
      { name: 'groups', lookup: 'page' },
      { name: 'tag', lookup: 'page' },
      { name: 'status', options: ['draft', 'live'] },
    ],
    steps: [
      {
        request: { query: { groups__id__exact: { $param: 'groups' } } },
        html: { link: `${SITE}/posts/{id}` },
        shown: ['id', 'title', 'author'],
      },
    ],
  });
  expect(JSON.stringify(tools)).not.toMatch(/contractors|merger|private|Ada|About/);
});

test('a list’s slugs make patterns of the pages that they lead to, whichever was seen first', () => {
  const comment = formPage(
    '/posts/hello',
    form('/posts/hello/comments', [field('comment[body]')], [{ label: 'Create Comment' }]),
  );
  const tools = toolsOf(comment, listPage('/posts', ['/posts/spring', '/posts/autumn']));
  expect(tools['create_post_comment']).toMatchObject({
    params: [
      { name: 'id', required: true },
      { name: 'body', field: 'comment[body]' },
    ],
    steps: [{ page: `${SITE}/posts/{id}`, form: { action: `${SITE}/posts/{id}/comments` } }],
  });
  expect(JSON.stringify(tools)).not.toMatch(/hello|spring/);
});

test('one form on many records’ pages is one tool, with no word about any of them', () => {
  const edit = (id: number, name: string) => {
    const fields = [
      field('name', { values: [name], required: true }),
      field('notify', { kind: 'boolean', label: `Tell ${name}` }),
      field('rows[4][count]'),
    ];
    const buttons = [
      { label: 'Save', name: '_save' },
      { label: 'Save and continue', name: '_continue' },
      { label: 'Archive', name: 'do', value: 'archive' },
    ];
    return formPage(`/users/${id}/edit`, form(`/users/${id}`, fields, buttons, { method: 'put' }));
  };
  const tools = toolsOf(edit(4, 'Ada'), edit(5, 'Grace'));
  expect(Object.keys(tools)).toEqual(['update_user', 'archive_user']);
  expect(tools['update_user']!.params).toEqual([
    { name: 'id', type: 'string', required: true },
    { name: 'name', type: 'string' },
    { name: 'notify', type: 'boolean' },
  ]);
  expect(tools['update_user']!.steps).toMatchObject([{ edits: true }]);
  expect(tools['archive_user']!.params).toHaveLength(1);
});

test('a named button that comes first does not take the form’s own place', () => {
  const buttons = [{ label: 'Close Issue', name: 'status', value: 'close' }, { label: 'Comment' }];
  const tools = toolsOf(formPage('/issues/5', form('/issues/5/comments', [field('content')], buttons)));
  expect(Object.keys(tools)).toEqual(['comment_issue', 'close_issue']);
});

test('forms that cannot be tools are named, and the site’s frame and other records’ forms are passed over', () => {
  const { drafts, skipped } = draftsFromPages([
    formPage('/login', form('/login', [field('user')], [{ label: 'Go' }])),
    formPage('/import', form('/import', [field('note')], [{ label: 'Go' }], { needs: 'file' })),
    formPage('/post.php?post=5', form('/post.php', [field('title')], [{ label: 'Update' }])),
    formPage('/users/5/delete', form('/users/5/delete', [], [{ label: 'Yes' }])),
    formPage('/posts/5', form('/star', [], [{ label: 'Star' }]), form('/comments/9/hide', [], [{ label: 'Hide' }])),
  ]);
  expect(drafts).toEqual([]);
  expect(skipped).toEqual([
    'The form for /login: it signs in or out.',
    'The form for /import: it needs a file.',
    "The form for /post.php: its page is chosen by the address's query.",
    'The form for /users/{id}/delete: opening its page may itself do something.',
  ]);
});

test.each([
  ['a hidden field', form('/posts/7', [], [{ label: 'Yes' }], { method: 'delete' })],
  ['its address', form('/posts/7?_method=DELETE', [], [{ label: 'Yes' }])],
  ['its button', form('/posts/7', [], [{ label: 'Yes', name: '_method', value: 'delete' }])],
])('a form that deletes by %s is risky, and its review says so', async (_how, deleting) => {
  const tool = toolsOf(formPage('/posts/7', deleting))['delete_post']!;
  expect(effectOfTool(tool)).toBe('risky');
  expect((await summarize(tool, false)).does.join()).toContain('/posts/{id}, as DELETE');
});

test('no session id or secret in an address is kept, and a record’s UUID is no secret', () => {
  const making = (path: string) => form(path, [field('name')], [{ label: 'Add' }]);
  const pages = [
    formPage('/owners/new;jsessionid=A1B2', making('/owners/new;jsessionid=A1B2'), making('/known-secret/new')),
    listPage('/owners', ['/owners/1;jsessionid=A1B2', '/owners/2;jsessionid=A1B2']),
    listPage('/pets', ['/pets/3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c', '/pets/9c8d7e6f-5a4b-4c3d-a2e1-f0a9b8c7d6e5']),
  ];
  expect(
    JSON.stringify(pages.flatMap(({ url, forms, lists }) => [url, forms, lists.map(({ links }) => links)])),
  ).not.toMatch(/A1B2|known-secret/);
  expect(Object.keys(toolsOf(...pages))).toEqual(['list_owners', 'get_owner', 'list_pets', 'get_pet', 'create_owner']);
  expect(listPage('/feeds', ['/feeds/known-secret']).lists[0]!.links).toEqual([[`${SITE}/people/1`]]);
  expect(matchAddress(`${SITE}/owners/{id}`, `${SITE}/owners/4;jsessionid=C3`)).toEqual({ id: '4' });
});

test.each([
  ['/orders/7/refund', 'Refund', undefined],
  ['/orders/7/refund', 'Submit', undefined],
  ['/orders/7', 'Save', true],
  ['/settings', 'Submit', true],
])('whether a filled form at %s with the button %s is an edit', (path, label, edits) => {
  const [tool] = Object.values(
    toolsOf(formPage(path, form(path, [field('amount', { values: ['9.50'] })], [{ label }]))),
  );
  expect((tool!.steps[0] as { edits?: boolean }).edits).toBe(edits);
});

test('a form that a script fills gives no edit, but may make a record', () => {
  const scripted = (path: string) =>
    formPage(path, form(path, [field('name')], [{ label: 'Save' }], { scripted: ['name'] }));
  const { drafts, skipped } = draftsFromPages([scripted('/users/5'), scripted('/users/new')]);
  expect(drafts.map(({ tool }) => tool.name)).toEqual(['create_user']);
  expect(skipped).toEqual(['The form for /users/{id}: a script fills its fields, so an edit would blank them.']);
});
