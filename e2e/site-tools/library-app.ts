import type { ServerResponse } from 'node:http';
import type { WebServer } from '../support/web-server';

export interface Book {
  id: number;
  title: string;
  notes: string;
  shelf: string;
  tags: string[];
  lendable: boolean;
  archived: boolean;
}

export const SHELVES = { 1: 'Attic', 2: 'Cellar', 3: 'Porch' };
export const TAGS = { 7: 'poetry', 8: 'travel', 9: 'retired' };
const BOOKS = 25;
const PER_PAGE = 10;

const options = (names: Record<string, string>, chosen: string[]) =>
  Object.entries(names)
    .map(([id, name]) => `<option value="${id}" ${chosen.includes(id) ? 'selected' : ''}>${name}`)
    .join('');

/** A library whose pages and forms are written as Rails writes them. */
export class LibraryApp {
  readonly books: Book[] = Array.from({ length: BOOKS }, (_, index) => ({
    ...{ id: index + 1, title: `Voyage ${index + 1}`, notes: 'Torn café\r\ncover', shelf: String((index % 3) + 1) },
    ...{ tags: ['7', '8'], lendable: true, archived: false },
  }));
  /** Each load of a page has a token of its own. */
  readonly tokens: string[] = [];
  /** The bodies of the posts that had a valid token. */
  readonly posts: string[] = [];
  signedIn = true;
  redesigned = false;
  /** Markup in place of the list's pager, and more of it for a book's form. */
  pager?: string;
  extraFields = '';

  constructor(private readonly server: WebServer) {
    this.#route(
      '/books',
      (query) => this.#list(query),
      (form) => this.#save({ ...this.#blank(), id: this.books.length + 1 }, form),
    );
    this.#route('/books/new', () => this.#form(this.#blank()));
    this.#route(
      '/password',
      () => '<form method="post"><input type="password" name="new" required><button>Save</button></form>',
    );
    this.#route('/shelves/1/books', (query) => this.#list(query));
    server.route('/shelves/99/books', (response) => void response.writeHead(302, { location: '/books' }).end());
    for (let id = 1; id <= BOOKS + 5; id++) {
      const book = () => this.books[id - 1]!;
      this.#route(
        `/books/${id}`,
        () => this.#show(book()),
        (form) => this.#save(book(), form),
      );
      this.#route(`/books/${id}/edit`, () => this.#form(book()));
      this.#route(
        `/books/${id}/archive`,
        () => '',
        () => ((book().archived = true), `/books/${id}`),
      );
    }
  }

  #blank(): Book {
    return { id: 0, title: '', notes: '', shelf: '1', tags: [], lendable: false, archived: false };
  }

  #send(response: ServerResponse, main: string) {
    const token = `tok${crypto.randomUUID()}`;
    this.tokens.push(token);
    response.writeHead(200, {
      'content-type': 'text/html; charset=utf-8',
      'content-security-policy': "require-trusted-types-for 'script'; base-uri 'none'",
    });
    response.end(`<!doctype html><title>Library</title><meta name="csrf-token" content="${token}">
      <nav><ul><li><a href="/books">Books</a><li><a href="/password">Password</a></ul></nav><div id="main"><ul><li><a href="/help/1">How to lend a book</a><li><a href="/help/2">How to mend a book</a><li><a href="/help/3">How to shelve a book</a></ul>
      <div id="content">${main.replace('TOKEN', token)}</div></div>`);
  }

  /** `post` gives an address to go to, or a page. */
  #route(path: string, get: (query: URLSearchParams) => string, post?: (form: FormData) => string) {
    this.server.route(path, async (response, { method, url, headers }, body) => {
      if (method === 'GET') return this.#send(response, get(new URL(url!, this.server.origin).searchParams));
      if (!this.signedIn)
        return this.#send(
          response,
          '<h1>Sign in</h1><form method="post"><input name="user"><input type="password" name="password"></form>',
        );
      const form = await new Response(body, { headers: { 'content-type': headers['content-type']! } }).formData();
      if (!this.tokens.includes(String(form.get('authenticity_token') ?? headers['x-csrf-token'])))
        return void response.writeHead(403).end();
      this.posts.push(body);
      const result = post!(form);
      if (result.startsWith('/')) response.writeHead(303, { location: result }).end();
      else this.#send(response, result);
    });
  }

  #list(query: URLSearchParams) {
    const [shelf, page] = [query.get('shelf_id'), Number(query.get('page') ?? 1)];
    const found = this.books.filter(
      (book) => (!shelf || book.shelf === shelf) && book.title.includes(query.get('q') ?? ''),
    );
    const shown = found.slice((page - 1) * PER_PAGE, page * PER_PAGE);
    const link = (number: number) => `?${new URLSearchParams({ ...Object.fromEntries(query), page: String(number) })}`;
    const pages = Array.from({ length: Math.ceil(found.length / PER_PAGE) }, (_, index) => index + 1);
    const rows = shown.map(
      ({
        id,
        title,
        lendable,
      }) => `<tr><td><input type="checkbox"><td><a href="books/${id}">${title}</a><span class="d-none">unseen</span>
        <td><img alt="${lendable ? 'yes' : 'no'}"><td>door-${id}-4711<td data-private>Lender ${id}
        <td><form method="post" action="/books/${id}/archive"><button>Archive</button></form>`,
    );
    const table = `<table id="${this.redesigned ? 'catalogue' : 'books'}"><thead><tr><th><th>Title<th>Lendable<th>Access code<th>Lent to<th></thead>${rows.join('')}</table>`;
    return `<form><input name="q" aria-label="Search"></form>
      ${Object.entries(SHELVES)
        .map(([id, name]) => `<a href="?shelf_id=${id}">${name}</a>`)
        .join(' ')}
      ${rows.length ? table : '<div><a href="/books/new">Add</a> <a href="/import">Import</a> <a href="/help">Help</a></div><p>No books found.</p>'}
      ${this.pager ?? `<div class="pagination">${pages.map((number) => (number === page ? `<em>${number}</em>` : `<a href="${link(number)}">${number}</a>`)).join('')}</div>`}`;
  }

  #show({ id, title, tags, shelf, archived }: Book) {
    const names = tags.map((tag) => (TAGS as Record<string, string>)[tag]);
    return `<h1>${title}</h1><dl><dt>Shelf<dd>${(SHELVES as Record<string, string>)[shelf]}<dt>Tags<dd>${names.join(', ')}<dt>Access code<dd>door-${id}-4711</dl>
      <div hidden><form method="post" action="/books/${id}"><input type="hidden" name="_method" value="patch">
        <input name="book[title]" value="${title}"><button>Save</button></form></div>
      <form method="post" action="/books/${id}/archive"><button>${archived ? 'Restore' : 'Archive'}</button></form>`;
  }

  #form({ id, title, notes, shelf, tags, lendable }: Book, error = '') {
    return `${error && `<div id="error_explanation">${error}</div>`}
      <form id="book" method="post" action="/books${id ? `/${id}` : ''}" enctype="multipart/form-data">
      ${id ? '<input type="hidden" name="_method" value="patch">' : ''}
      <input type="hidden" name="authenticity_token" value="TOKEN"><input type="hidden" name="rendered" value="${Date.now()}">
      <label>Title <input name="book[title]" value="${title}" required maxlength="40"></label>
      <label>Shelf <select name="book[shelf_id]">${options(SHELVES, [shelf])}</select></label>
      <input type="hidden" name="book[tag_ids][]" value=""><label>Tags <select name="book[tag_ids][]" multiple>${options(TAGS, tags)}</select></label>
      <input type="hidden" name="book[lendable]" value="0"><label><input type="checkbox" name="book[lendable]" value="1" ${lendable ? 'checked' : ''}> May be lent</label>
      <input type="file" name="book[cover]"><input name="book[api_key]" value="shelf-key-90210">${this.extraFields}
      <input type="submit" name="commit" value="${id ? 'Update' : 'Create'} Book"><input type="submit" name="again" value="Save and continue"></form>
      <textarea form="book" name="book[notes]">${notes}</textarea>`;
  }

  /** It refuses a title that is taken, and silently drops the tag "retired". */
  #save(book: Book, form: FormData) {
    const last = (name: string) => String(form.getAll(`book[${name}]`).at(-1));
    const tags = form
      .getAll('book[tag_ids][]')
      .map(String)
      .filter((tag) => tag && tag !== '9');
    const next = {
      ...book,
      tags,
      title: last('title'),
      notes: last('notes'),
      shelf: last('shelf_id'),
      lendable: last('lendable') === '1',
    };
    if (this.books.some(({ id, title }) => id !== book.id && title === next.title))
      return this.#form({ ...next, id: form.has('_method') ? book.id : 0 }, 'Title has already been taken');
    this.books[book.id - 1] = next;
    return `/books/${book.id}`;
  }
}
