import { expect, test as base } from './fixtures';
import { LibraryApp, SHELVES, TAGS } from './library-app';

const TOOLS = ['archive_book', 'create_book', 'get_book', 'list_books', 'update_book'];

const test = base.extend<{ library: LibraryApp; run: (name: string, args: object) => Promise<string> }>({
  /** The person has looked around once with Learn on, and enabled what was found. */
  library: async ({ site, chrome, toolsOf, enable, ai }, use) => {
    const library = new LibraryApp(site);
    await chrome.flip(site.name, 'Learn');
    const visits = {
      '/books': 'list_books',
      '/books/2': 'update_book',
      '/password': '',
      '/books/2/edit': '',
      '/books/3/edit': '',
      '/books/new': 'create_book',
    };
    const names = async () => (await toolsOf()).map(({ name }) => name).sort();
    for (const [path, tool] of Object.entries(visits)) {
      await site.tab.goto(site.origin + path);
      if (tool) await expect.poll(names).toContain(tool);
      // A worker that had forgotten the earlier pages would retire their tools.
      if (path === '/books/2') await chrome.stopWorker();
    }
    expect(await names()).toEqual(TOOLS);
    await enable(...TOOLS);
    await use(library);
    for (const secret of [...library.tokens, 'shelf-key', '4711', 'Lender'])
      expect(ai.replies.join()).not.toContain(secret);
  },
  run: ({ ai, library: _learnt }, use) => use((name, args) => ai.call('run_site_tool', { name, args })),
});

test('a list is learnt without its values, and is read over its pages and by the names of its filters', async ({
  library,
  run,
  toolsOf,
  importTools,
  enable,
  site,
}) => {
  const tools = JSON.stringify(await toolsOf());
  for (const value of [
    'Voyage',
    'Torn',
    'shelf-key',
    '/books/2',
    ...Object.values({ ...SHELVES, ...TAGS }),
    ...library.tokens,
  ])
    expect(tools).not.toContain(value);

  const all = await run('list_books', {});
  expect(all.match(/Voyage \d+/g)).toEqual(library.books.map(({ title }) => title));
  expect(all).toMatch(/25\W+Voyage 25\W+yes/);
  expect(all).not.toContain('unseen');
  expect(await run('list_books', { fields: ['access_code', 'lent_to'], limit: 1 })).toContain('[withheld]');

  const cellar = await run('list_books', { shelf_id: 'cellar' });
  expect(cellar.match(/Voyage \d+/g)).toEqual(
    library.books.filter(({ shelf }) => shelf === '2').map(({ title }) => title),
  );
  expect(await run('list_books', { shelf_id: 'Roof' })).toMatch(/not_found[^]*Attic \(1\), Cellar \(2\)/);
  expect(await run('list_books', { q: 'Atlas' })).toContain('0 rows');
  expect(await run('get_book', { id: 6 })).toMatch(/Voyage 6[^]*shelf\W+Porch[^]*poetry, travel/);

  for (library.pager of [
    '<button>Load more</button>',
    '<div hx-get="/more" hx-trigger="revealed"></div>',
    `<a href="javascript:__doPostBack('grid','Page$2')">2</a>`,
  ])
    expect(await run('list_books', {})).toMatch(/^(?![^]*All 10)[^]*next page could not be read/);
  library.pager = '<button disabled>Load more</button>';
  expect(await run('list_books', {})).toContain('All 10');

  const request = { method: 'GET', url: `${site.origin}/shelves/{id}/books` } as const;
  await importTools([
    {
      ...{ name: 'list_shelf', description: 'List a shelf.', source: 'page' },
      params: [{ name: 'id', type: 'string', required: true }],
      steps: [{ do: 'fetch', request, html: { selector: '#books > tbody > tr' } }],
    },
  ]);
  await enable('list_shelf');
  expect(await run('list_shelf', { id: 1 })).toContain('Voyage 1');
  expect(await run('list_shelf', { id: 99 })).toContain('not_found');

  library.redesigned = true;
  expect(await run('list_books', {})).toContain('no longer has this list');
});

test('a form changes only the named fields, and a 200 is not taken for success', async ({ library, run, person }) => {
  const before = structuredClone(library.books);
  const updating = run('update_book', { id: [11, 12], lendable: false, shelf_id: 'Attic' });
  await expect(person.cards).toContainText(/May be lent[^]*Voyage 11 \(11\)\W*Cellar\W+Attic/);
  expect(await person.approve(updating)).toContain('11, 12: saved and read back');
  const changed = before.map((book) => ([11, 12].includes(book.id) ? { ...book, lendable: false, shelf: '1' } : book));
  expect(library.books).toEqual(changed);
  expect(library.posts[0]).toMatch(/name="book\[cover\]"; filename=""[^]*shelf-key-90210[^]*name="commit"/);
  expect(library.posts[0]).not.toContain('name="again"');

  expect(await run('update_book', { id: 11, title: 'x'.repeat(41) })).toMatch(/value_rejected[^]*40 characters/);
  expect(await run('update_book', { id: 11, title: '' })).toContain('value_rejected');
  expect(await run('update_book', { id: 11, lendable: false })).toContain('Already so');
  expect(library.posts).toHaveLength(2);

  expect(await person.approve(run('update_book', { id: 11, title: 'Voyage 1' }))).toMatch(
    /^failed[^]*already been taken/,
  );
  expect(await person.approve(run('create_book', { title: 'Voyage 1' }))).toMatch(/^failed[^]*already been taken/);
  expect(await person.approve(run('update_book', { id: 11, tag_ids: ['poetry', 'travel', 'retired'] }))).toMatch(
    /^failed[^]*old values/,
  );

  const waiting = run('update_book', { id: 13, title: 'Homeward' });
  await person.cards.waitFor();
  library.books[12]!.notes = changed[12]!.notes = 'Mended';
  expect(await person.approve(waiting)).toContain('conflict');
  expect(library.books).toEqual(changed);

  expect(await person.approve(run('create_book', { title: 'Odes', tag_ids: 'poetry' }))).toMatch(
    /Saved and read back[^]*\/books\/26/,
  );
  expect(await person.approve(run('create_book', { title: 'A retired sailor', tag_ids: 'travel, retired' }))).toMatch(
    /not read back[^]*\/books\/27 Not on the resulting page: tag_ids "retired"/,
  );
  expect(library.books.slice(25)).toMatchObject([{ title: 'Odes', tags: ['7'] }, { tags: ['8'] }]);

  // This form has no token of its own, so the server takes only the one in the page's meta tag.
  expect(await person.approve(run('archive_book', { id: 26 }))).toContain('Saved and read back');
  expect(library.books[25]!.archived).toBe(true);
  expect(await run('archive_book', { id: 26 })).toMatch(/target_not_found[^]*Restore/);

  for (library.extraFields of ['<input name="isbn" x-model="isbn">', '<select name="isbn"></select>'])
    expect(await run('update_book', { id: 14, title: 'Adrift' })).toMatch(/would blank[^]*isbn/);

  const defaults = (fee: number) =>
    `<label>Fee <input name="fee" value="${fee}"></label><label><input type="checkbox" name="tell" checked> Email all</label><input name="at" value="09:41">`;
  library.extraFields = defaults(12);
  const making = run('create_book', { title: 'Sonnets' });
  await expect(person.cards).toContainText(/Attic[^]*Fee\W*12[^]*Email all/);
  await expect(person.cards).not.toContainText(/09:41|shelf-key/);
  library.extraFields = defaults(99);
  expect(await person.approve(making)).toContain('conflict');

  library.signedIn = false;
  expect(await person.approve(run('update_book', { id: 14, title: 'Adrift' }))).toContain('signed_out');
});
