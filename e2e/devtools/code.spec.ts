import { transformSync } from 'esbuild';
import type { WebServer } from '../support/web-server';
import { expect, test } from './fixtures';

function file(server: WebServer, path: string, text: string, headers = {}) {
  server.route(path, (response) =>
    response.writeHead(200, { 'content-type': 'text/javascript', 'cache-control': 'no-store', ...headers }).end(text),
  );
}

/** Its third line throws. */
function built(name: string) {
  const source = `function ${name}Total(cart: any) {\n  cart.apiKey = 'hush-${name}';\n  return cart.${name}.price;\n}\nsetTimeout(() => ${name}Total({}));\nObject.assign(window, { ${name}Total });`;
  const options = { loader: 'ts', minify: true, format: 'iife', sourcemap: true } as const;
  return transformSync(source, { ...options, sourcefile: `src/${name}.ts` });
}

test('a huge bundle is read and searched, and inline secrets are neither shown nor found', async ({ ai, site }) => {
  const filler = 'function f(a){return a?"x;{y":[a/2,/["]/]}'.repeat(120_000);
  file(site, '/big.js', `${filler}function boom(e){return e.needle.size}${filler}boom({})`);
  await site.show(`<script>document.cookie = 'sid=c00kie-value-1'</script>
<script>
  window.config = { csrfToken: 'hush-one', copy: 'c00kie-value-1', type: 'password' };
</script><script src="/big.js"></script>`);
  const place = `/big.js:1:${filler.length + 34}`;
  await expect.poll(() => ai.call('get_last_error')).toContain(` at boom ${place}\n`);
  expect(ai.replies.at(-1)).toContain('e.needle./*HERE*/size');
  const source = await ai.call('get_script_source', { url: place });
  expect(source).toContain('function boom(e) {\n return e.needle./*HERE*/size\n}');
  expect(source.length).toBeLessThan(1_500);
  expect(await ai.call('find_by_string', { query: 'needle' })).toContain(`/big.js:1:${filler.length + 27}\n`);
  expect(await ai.call('find_by_string', { query: 'return' })).toMatch(/^The first 10 of over 1000 matches/);

  expect(await ai.call('get_script_source', { url: '/', line: 3 })).toContain(
    "3> window.config = { csrfToken: '[withheld]', copy: '[withheld]', type: 'password' };",
  );
  expect(await ai.call('get_script_source', { url: '/' })).toMatch(/3 files match[^]*\/:2:9/);
  const miss = await ai.call('find_by_string', { query: "csrfToken: 'x" });
  for (const query of ["csrfToken: 'h", 'c00kie']) expect(await ai.call('find_by_string', { query })).toBe(miss);
  expect(ai.replies.join()).not.toMatch(/hush|c00kie/);
});

test("another origin's script is shown only if it is public, whatever it calls itself", async ({
  ai,
  site,
  serve,
  chrome,
}) => {
  const cdn = await serve('cdn.test');
  const { code, map } = built('lib');
  file(cdn, '/lib.js', `${code}//# sourceMappingURL=lib.js.map`);
  file(cdn, '/lib.js.map', map, { 'access-control-allow-origin': '*' });
  file(cdn, '/me.js', `window.who = 'Ada'; null.me\n//# sourceURL=${site.origin}/own.js`, {
    'cache-control': 'private',
  });
  file(cdn, '/profile', "window.also = 'Ada'");
  site.redirect('/hop.js', `${cdn.origin}/profile`);
  await site.show(
    [`${cdn.origin}/lib.js`, `${cdn.origin}/me.js`, '/hop.js'].map((src) => `<script src="${src}"></script>`).join(''),
  );
  await expect.poll(() => ai.call('get_last_error')).toContain(`at libTotal ${cdn.origin}/src/lib.ts:3:`);
  expect(ai.replies.at(-1)).toMatch(/own\.js:1:\d+ \(its code is withheld\)/);
  expect(await ai.call('get_script_source', { url: 'own.js' })).toMatch(/^access_denied/);
  expect(await ai.call('find_by_string', { query: 'Ada' })).toMatch(/^0 matches.* 2 scripts of other origins withheld/);
  await ai.call('clear_network_requests');
  const keys = () => chrome.panel.evaluate<string>('chrome.storage.session.getKeys().then(String)');
  await expect.poll(keys).toMatch(/^(?!.*watch \d+ requests [1-4]\b).*watch \d+ scripts/);
  await chrome.stopWorker();
  await expect
    .poll(() => ai.call('find_by_string', { query: 'Ada' }))
    .toMatch(/^0 matches.* 2 scripts of other origins withheld/);
  expect(ai.replies.join()).not.toContain('Ada');

  const cookies: Record<string, string | undefined> = {};
  for (const path of ['/theirs.map', '/ours.map'])
    site.route(path, (response, { headers }) => ((cookies[path] = headers.cookie), response.end(map)));
  const named = [`${site.origin}/logout`, `${site.origin}/account`, '/track', `${site.origin}/theirs.map`];
  named.forEach((address, index) => file(cdn, `/w${index}.js`, `//# sourceMappingURL=${address}`));
  file(site, '/ours.js', '//# sourceMappingURL=/ours.map');
  file(site, '/acts.js', '//# sourceMappingURL=/logout');
  const sources = [...named.map((_, index) => `${cdn.origin}/w${index}.js`), '/ours.js', '/acts.js'];
  await site.show(
    `<script>document.cookie = 'a=1'</script>${sources.map((src) => `<script src="${src}"></script>`).join('')}`,
  );
  expect(await ai.call('get_script_source', { url: 'nowhere' })).toContain('4 source maps could not be read');
  expect(cookies).toStrictEqual({ '/theirs.map': undefined, '/ours.map': 'a=1' });
  expect([...site.requests, ...cdn.requests].join()).not.toMatch(/logout|account|track/);
});

test('maps of other builds are told apart, and frames, workers and callers are reached', async ({ ai, site }) => {
  const later = { 'last-modified': new Date(Date.now() + 3_600_000).toUTCString() };
  const builds = {
    rebuilt: [{ debugId: 'b2' }, {}],
    newer: [{}, later],
    shell: [{ debugId: 'a1', sources: ['webpack://shell/./src/index.js'] }, later],
    cart: [{ sources: ['webpack://cart/./src/index.js'] }, { 'last-modified': new Date(0).toUTCString() }],
  };
  for (const [name, [fields, headers]] of Object.entries(builds)) {
    const { code, map } = built(name);
    file(site, `/${name}.js`, `${code}//# debugId=a1\n//# sourceMappingURL=${name}.map`);
    file(site, `/${name}.map`, JSON.stringify({ ...JSON.parse(map), ...fields }), headers);
  }
  file(site, '/worker.js', 'self.needleOfWorker = 1');
  site.page(
    '/frame',
    `<script>function needleOfFrame() { null.a }\nfunction caller() { needleOfFrame() }\ncaller()</script>`,
  );
  const scripts = Object.keys(builds).map((name) => `<script src="/${name}.js"></script>`);
  await site.show(
    `${scripts.join('')}<iframe src="/frame"></iframe><script>worker = new Worker('/worker.js')</script>`,
  );
  await expect.poll(() => ai.call('get_last_error', { stack: true })).toMatch(/^5 errors/);
  const errors = ai.replies.at(-1);
  for (const name of ['rebuilt', 'newer'])
    expect(errors).toMatch(new RegExp(`${name}.js:1:\\d+ \\(its source map has changed`));
  expect(errors).toMatch(/ at needleOfFrame \/frame:1:[^]* at caller \/frame:2:/);
  expect(await ai.call('get_script_source', { url: 'src/index.js:3' })).toContain('2 files match');
  for (const name of ['shell', 'cart'])
    expect(await ai.call('get_script_source', { url: `webpack://${name}/src/index.js:3` })).toContain(
      `cart.${name}.price`,
    );
  await expect.poll(() => ai.call('find_by_string', { query: 'needleOf' })).toContain('/worker.js:1:6\n');
  expect(ai.replies.at(-1)).toContain('/frame:2:');
});

test('maps of each kind lead to the original, and none is fetched from elsewhere', async ({ ai, site, serve }) => {
  const outside = await serve('outside.test');
  const names = ['comment', 'header', 'inline', 'index', 'away', 'hop', 'broken'];
  for (const name of names) {
    const { code, map } = built(name);
    const address = { inline: `data:application/json;base64,${btoa(map)}`, away: `${outside.origin}/a.map` }[name];
    if (name === 'header') file(site, '/header.js', code, { sourcemap: '/header.map' });
    else file(site, `/${name}.js`, `${code}//# sourceMappingURL=${address ?? `${name}.map`}`);
    const index = `{"version":3,"sections":[{"offset":{"line":0,"column":0},"map":${map}}]}`;
    file(site, `/${name}.map`, { index, broken: '<html>' }[name] ?? map);
  }
  site.redirect('/hop.map', `${outside.origin}/hop.map`);
  await site.show(names.map((name) => `<script src="/${name}.js"></script>`).join(''));
  await expect.poll(() => ai.call('get_last_error')).toMatch(/^7 errors/);
  const errors = await ai.call('get_last_error', { stack: true });
  for (const name of names.slice(0, 4))
    expect(errors).toMatch(new RegExp(` at ${name}Total /src/${name}.ts:3:\\d+\n 2\\|.*withheld.*\n 3> +return cart`));
  expect(errors).toMatch(/away\.js:1:\d+ \(its source map is outside the allowed origins\)\n .*\/\*HERE\*\/price/);
  expect(errors).toMatch(/hop\.js:1:\d+ \(its source map did not load\)/);
  expect(errors).toMatch(/broken\.js:1:\d+ \(its source map is broken\)/);
  expect(await ai.call('get_script_source', { url: 'commentTotal /src/comment.ts:3:10' })).toMatch(/3> +return cart/);
  expect(await ai.call('find_by_string', { query: 'header.price' })).toMatch(/ from \/src\/header\.ts:3:/);
  expect(await ai.call('get_script_source', { url: 'nowhere' })).toMatch(/^not_found[^]*\/src\/index\.ts/);
  expect(outside.requests).toEqual([]);
  expect(ai.replies.join()).not.toContain('hush');
});

test('an error keeps its own code after its page is left and its script has changed', async ({ ai, site }) => {
  for (const name of ['old', 'fresh']) {
    const { code, map } = built(name);
    file(site, '/app.js', `${code}//# sourceMappingURL=app.map`);
    file(site, '/app.map', map);
    await site.show('<script src="/app.js"></script>');
    // Not through get_last_error, which would fetch the code and the map while they are current.
    await site.tab.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
    await ai.call('list_network_requests');
  }
  await expect.poll(() => ai.call('get_last_error')).toMatch(/^2 errors/);
  expect(ai.replies.at(-1)).toMatch(/src\/fresh\.ts:3[^]*app\.js:1:\d+ \(its source map has changed\)\n .*\.old\./);
  expect(await ai.call('get_script_source', { url: 'app.js' })).toContain('.fresh.');
});
