import type { Ai } from '../support/ai';
import type { WebServer } from '../support/web-server';
import { expect, test } from './fixtures';

function json(server: WebServer, path: string, data: unknown, status = 200, headers = {}) {
  server.route(path, (response) =>
    response
      .writeHead(status, { 'content-type': 'application/json', 'access-control-allow-origin': '*', ...headers })
      .end(JSON.stringify(data)),
  );
}

async function idOf(ai: Ai, url: string) {
  await expect.poll(() => ai.call('list_network_requests', { url })).toMatch(/^r\d+ \S+ \S+ (?!pending)/m);
  return ai.replies.at(-1)!.match(/^r\d+/gm)!.at(-1)!;
}

const detail = async (ai: Ai, url: string, more = {}) =>
  ai.call('get_network_detail', { id: await idOf(ai, url), ...more });

test('requests are listed, filtered, opened and cleared', async ({ ai, site }) => {
  const items = [1, 2, 3].map((id) => ({ id, title: `Lamp ${id}`, ...(id > 1 && { note: null }) }));
  json(site, '/api/items', { items, total: 3 }, 200, { 'x-served-by': 'node-7' });
  json(site, '/api/save', { error: { code: 'E_DISK', message: 'Disk is full' } }, 500);
  site.route('/api/big', (response) => response.end('{"id":12345678901234567891}'));
  site.route('/api/slow', () => undefined);
  site.route('/api/broken', (response) => response.destroy());
  site.redirect('/old', '/api/items?from=old');
  await site.show(`<img src="/missing.png"><script>
    fetch('/api/items?page=2&author=ada'); fetch('/api/slow'); fetch('/old'); fetch('/api/big'); fetch('/api/broken').catch(() => {});
    const request = new XMLHttpRequest(); request.open('POST', '/api/save'); request.send(JSON.stringify({ title: 'Desk', tags: ['a'] }));
  </script>`);
  for (const url of ['from=old', '/api/save', '/api/broken', 'missing']) await idOf(ai, url);

  const paths = async (filter: object) =>
    [...(await ai.call('list_network_requests', { ...filter })).matchAll(/^r\d+ \w+ (\S+)/gm)]
      .map(([, path]) => path)
      .sort();
  expect(await paths({ status: 'failed' })).toEqual(['/api/broken', '/api/save', '/missing.png']);
  expect(await paths({ status: 500 })).toEqual(['/api/save']);
  expect(await paths({ status: '3xx' })).toEqual(['/old']);
  expect(await paths({ status: 'pending' })).toEqual(['/api/slow']);
  expect(await paths({ method: 'post', type: 'fetch' })).toEqual(['/api/save']);
  expect(await paths({ type: 'image' })).toEqual(['/missing.png']);
  expect(await paths({ url: 'ITEMS' })).toEqual(['/api/items?from=old', '/api/items?page=2&author=ada']);
  expect(await ai.call('list_network_requests', { limit: 2 })).toMatch(/^The last 2 of \d+ requests/);
  expect(await ai.call('list_network_requests', { status: 'bad' })).toMatch(/^invalid_input: status/);

  const headers = await detail(ai, 'page=2');
  expect(headers).toMatch(/wait \d+ms[^]*by \/:\d+:\d+[^]*x-served-by: node-7/);
  expect(headers).not.toContain('Lamp');
  const shape = await detail(ai, 'page=2', { body: 'shape' });
  expect(shape).toContain('{items: [3 × {id: number, title: string, note?: null}], total: number}');
  expect(shape).not.toContain('Lamp');
  expect(await detail(ai, 'page=2', { path: '$.items[?@.id > 1].title' })).toContain('["Lamp 2","Lamp 3"]');
  expect(await detail(ai, 'page=2', { path: 'items[0]', body: 'shape' })).toMatch(/\n\{id: number, title: string\}$/);
  expect(await detail(ai, 'page=2', { path: '$.items[' })).toMatch(/^invalid_input: path/);
  expect(await detail(ai, 'page=2', { path: '$.nothing' })).toMatch(/^not_found/);
  expect(await detail(ai, '/api/big', { body: 'values' })).toContain('12345678901234567891');
  expect(await detail(ai, '/api/save', { body: 'values' })).toMatch(
    /\{"title":"Desk","tags":\["a"\]\}[^]*\{"error":\{"code":"E_DISK","message":"Disk is full"\}\}/,
  );

  const id = await idOf(ai, '/api/save');
  expect(await ai.call('clear_network_requests')).toMatch(/^Forgot \d+ requests/);
  expect(await ai.call('get_network_detail', { id })).toMatch(/^not_found/);
  await site.tab.evaluate(() => fetch('/api/items?later'));
  expect(await paths({ type: 'fetch' })).toEqual(['/api/items?later']);
});

test('secrets are withheld by name and by value, from traffic and console alike', async ({ ai, site }) => {
  const secrets = {
    cookie: 'plainsessionword',
    stored: 'k7-stored-f3a9c1',
    nested: 'nested4f8a2b7c9d',
    typed: 'correct horse',
    pin: '4821',
    bearer: 'inmemory9x2only',
    csrf: 'c5rfv4lue77',
    named: 'onlybyitsname',
    inUrl: 'urlborne8d3k2',
    gone: 'since9removed44',
  };
  site.route('/login', (response) =>
    response.writeHead(303, { 'set-cookie': `who=${secrets.cookie}; HttpOnly`, location: '/home' }).end(),
  );
  site.route('/api/echo', (response, { headers, url }, body) =>
    response.writeHead(400, { 'content-type': 'application/json', 'x-echo': `${headers.cookie}` }).end(
      JSON.stringify({
        said: `${headers.cookie} / ${headers.authorization} / ${url} / ${body}`,
        refresh_token: secrets.named,
        user: 'Ada',
      }),
    ),
  );
  site.page(
    '/home',
    `<script>
      const { stored, nested, bearer, csrf, inUrl, gone } = JSON.parse(atob('${btoa(JSON.stringify(secrets))}'));
      localStorage.x = stored; sessionStorage.state = JSON.stringify({ deep: [{ v: nested }] });
      console.error('Starting with', stored, { nested, filler: 'z '.repeat(45) + nested + ' z'.repeat(19) }, localStorage.old);
      localStorage.removeItem('old');
      fetch('/api/echo?q=' + stored + '&access_token=' + inUrl, {
        method: 'POST', headers: { authorization: 'Bearer ' + bearer, 'x-csrf-token': csrf, 'x-trace': nested }, body: 'note=hello&v=' + csrf,
      }).then(() => { throw new Error('Refused for ' + bearer + ' and ' + inUrl); });
    </script>`,
  );
  await site.show(`<form method="post" action="/login"><input name="u" value="ada"><input name="p" type="password">
    <label>PIN <input name="n"></label><button>Go</button></form><script>localStorage.old = atob('${btoa(secrets.gone)}')</script>`);
  await site.tab.locator('[name=p]').fill(secrets.typed);
  await site.tab.locator('[name=n]').fill(secrets.pin);
  await site.tab.locator('[name=n]').press('Enter');

  await expect
    .poll(() => ai.call('get_last_error', { stack: true }))
    .toContain('Refused for [withheld] and [withheld]');
  expect(await detail(ai, '/login', { body: 'values' })).toContain('{"u":"ada","p":"[withheld]","n":"[withheld]"}');
  expect(await detail(ai, '/login')).toContain('set-cookie: [withheld]');
  expect(await detail(ai, '/api/echo')).toMatch(/authorization: \[withheld\][^]* cookie: \[withheld\]/);
  expect(await detail(ai, '/api/echo', { body: 'values' })).toMatch(/"note":"hello"[^]*"user":"Ada"/);
  // No filter tells a right guess from a wrong one.
  expect(await ai.call('list_network_requests', { url: secrets.stored.slice(0, 9) })).toMatch(/^0 requests/);
  expect(await ai.call('get_last_error', { find: secrets.stored.slice(0, 9) })).toMatch(/^0 errors/);
  expect(await detail(ai, '/api/echo', { path: `$[?search(@, '${secrets.cookie.slice(0, 9)}')]` })).toMatch(
    /^not_found/,
  );

  const said = ai.replies.join('\n').replaceAll(new URL(site.origin).port, '');
  for (const secret of [...Object.values(secrets), 'correct+horse']) {
    expect(said).not.toContain(secret.slice(0, 8));
    expect(said).not.toContain(secret.slice(-8));
  }
});

test("another origin's bodies and documents are withheld, and an allowed frame's are not", async ({
  serve,
  share,
  connect,
  chrome,
}) => {
  const [main, second, foreign, neighbour] = await Promise.all([
    serve('app.test'),
    serve('second.test'),
    serve('foreign.test'),
    serve('app.test'),
  ]);
  const noisy = (name: string) => `<script>console.error('${name} speaks'); fetch('/from-${name}');</script>`;
  second.page('/frame', noisy('second'));
  json(second, '/from-second', { of: 'second' });
  foreign.page('/frame', noisy('foreign'));
  neighbour.page('/frame', noisy('neighbour'));
  json(foreign, '/me', { mail: 'ada@foreign' }, 200, { 'x-user': 'ada-foreign' });
  foreign.redirect('/avatar', '/users/ada-foreign.png');
  foreign.route('/lib.js', (response) =>
    response.writeHead(200, { 'content-type': 'text/javascript' }).end('var publicLib;'),
  );
  main.route('/worker.js', (response) =>
    response.writeHead(200, { 'content-type': 'text/javascript' }).end('console.error("worker speaks")'),
  );
  main.redirect('/sso', `${foreign.origin}/frame?user=ada-foreign`);
  main.page(
    '/page',
    `<script src="${foreign.origin}/lib.js"></script><img src="${foreign.origin}/avatar">
    ${[second, foreign, neighbour].map(({ origin }) => `<iframe src="${origin}/frame"></iframe>`).join('')}
    <iframe srcdoc="${noisy('inline')}"></iframe><iframe src="/sso"></iframe>
    <script>fetch('${foreign.origin}/me'); new Worker('/worker.js');</script>`,
  );
  const site = await share({ url: main.origin, name: 'Main', origins: [second.origin] });
  await chrome.flip('Main', 'Developer tools');
  const ai = await connect(site);
  await expect.poll(() => ai.call('list_network_requests')).toMatch(/request/);
  await site.tab.goto(`${main.origin}/page`);

  for (const name of ['second', 'inline', 'worker'])
    await expect.poll(() => ai.call('get_last_error')).toContain(`${name} speaks`);
  await expect
    .poll(() => [...foreign.requests, ...neighbour.requests].filter((line) => line.includes('from-')))
    .toHaveLength(3);
  expect(await detail(ai, 'from-second', { body: 'values' })).toContain('{"of":"second"}');
  expect(await detail(ai, 'from-inline')).toContain('404');
  expect(await detail(ai, 'lib.js', { body: 'values' })).toContain('var publicLib;');
  expect(await detail(ai, '/me', { body: 'shape' })).toContain('response body: withheld');
  for (const url of ['/me', '/avatar', '/sso']) await detail(ai, url);
  await ai.call('list_network_requests');
  await ai.call('get_last_error', { severity: 'debug' });
  expect(ai.replies.join('\n')).not.toMatch(/ada.foreign|(?:foreign|neighbour) speaks|from-(?:foreign|neighbour)|mail/);
});
