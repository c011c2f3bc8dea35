import type { IncomingMessage, ServerResponse } from 'node:http';
import type { WebServer } from '../support/web-server';

/** By the header that carries it. Each is kept in another way. */
export const TOKENS = {
  authorization: 'Bearer stored7Token41xyzQ',
  'x-xsrf-token': 'c/cookie9Token52+abc=',
  'x-csrf-token': 'meta3Token63defW',
  'x-form-token': 'field5Token74ghiE',
  'x-wp-nonce': 'global1Token85jklR',
  'x-tenant': 'tenant-canary-96',
};
export const HIDDEN_TOKEN = 'closure2Token07mnoT';

const PAGE = `
<meta name="csrf-token" content="${TOKENS['x-csrf-token']}">
<input type="hidden" name="form_token" value="${TOKENS['x-form-token']}">
<input aria-label="Search"><input aria-label="Title"><button id="more">More</button><button id="save">Save</button>
<button id="audit">Audit</button><ul></ul><output></output>
<script>
  localStorage.auth = JSON.stringify({ session: { access: '${TOKENS.authorization.slice(7)}' } });
  sessionStorage.tenant = JSON.stringify('${TOKENS['x-tenant']}');
  document.cookie = 'XSRF-TOKEN=${encodeURIComponent(TOKENS['x-xsrf-token'])}';
  window.settings = { api: { nonce: '${TOKENS['x-wp-nonce']}' }, get trap() { report('a getter ran'); } };
  const api = (path, init, more) => fetch('/api/' + path, {
    ...init, headers: { ...${JSON.stringify(TOKENS)}, 'x-api-version': '2', 'x-request-id': String(Math.random()), 'content-type': 'application/json', ...more },
  }).then((answer) => answer.json());
  const [search, title] = document.querySelectorAll('input[aria-label]');
  const say = (text) => (document.querySelector('output').textContent = text);
  let note;
  async function list(query) {
    const { items } = await api('notes?per_page=10&sort=title&_=' + Date.now() + '&' + query);
    document.querySelector('ul').replaceChildren(...items.map(({ slug, title: text }) => Object.assign(document.createElement('li'), {
      textContent: text, onclick: async () => { note = await api('notes/' + slug); title.value = note.title; },
    })));
  }
  search.onchange = () => list('page=1&q=' + search.value + '&kind=' + search.value);
  more.onclick = () => list('page=2');
  save.onclick = () => api('notes/' + note.slug, { method: 'PUT', body: JSON.stringify({ ...note, title: title.value }) }).then(() => say('Saved'));
  audit.onclick = () => api('audit', {}, { 'x-audit-token': '${HIDDEN_TOKEN}' }).then(() => say('Audited'));
  list('page=1');
</script>`;

export function json(response: ServerResponse, data: unknown, status = 200) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(data));
}

/** A single-page application whose API answers only to all of its tokens. Gives its records. */
export function serveNotes(server: WebServer) {
  const notes = [...'abcdefghijklmnopqrstuvwxy'].map((letter, index) => ({
    slug: `canary${letter}`,
    title: `Canary ${letter}`,
    pinned: index % 2 === 0,
    stars: 8_765_400 + index,
    readers: { 'canary@example.com': 1 },
  }));
  const guarded = (path: string, answer: (request: IncomingMessage, body: string) => unknown) =>
    server.route(path, (response, request, body) => {
      const isSigned = Object.entries({ ...TOKENS, 'x-api-version': '2' }).every(
        ([name, value]) => request.headers[name] === value,
      );
      json(response, isSigned ? answer(request, body) : {}, isSigned ? 200 : 401);
    });
  guarded('/api/audit', () => [{ id: 1 }]);
  guarded('/api/notes', ({ url }) => {
    const query = new URL(url!, server.origin).searchParams;
    const found = notes.filter(({ title }) => title.includes(query.get('q') ?? ''));
    const start = (Number(query.get('page') ?? 1) - 1) * 10;
    return { items: found.slice(start, start + 10), total: found.length };
  });
  notes.forEach(({ slug }, index) =>
    guarded(`/api/notes/${slug}`, ({ method }, body) =>
      method === 'PUT' ? (notes[index] = JSON.parse(body)) : notes[index],
    ),
  );
  server.page('/', PAGE);
  return notes;
}
