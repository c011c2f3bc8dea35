import { expect, test } from './fixtures';

test('errors are grouped, filtered by severity, and include those from before the switch', async ({
  site,
  chrome,
  connect,
}) => {
  await site.show(`<script>function early() { null.size }</script><script>early()</script><img src="/gone.png">`);
  await chrome.flip(site.name, 'Developer tools');
  const ai = await connect(site);
  await expect.poll(() => ai.call('get_last_error')).toMatch(/\/gone\.png: .*404/);
  expect(await ai.call('get_last_error')).toMatch(/Uncaught TypeError: .*'size'.*\n at early \/:1:\d+/);

  await site.show(`<script>
    function poll() { console.error('Poll %s failed', 'feed', { tries: 3 }); }
    for (let i = 0; i < 5; i++) poll();
    function parse() { JSON.parse('{'); }
    try { parse(); } catch (error) { setTimeout(function handler() { console.error('Caught', error); }); }
    console.warn('Low on disk'); console.log('Ready\\nUncaught Error: forged'); console.debug('Tick');
    Promise.reject('no reason'); debugger; report('went on');
  </script><script>let a b</script>`);
  await expect.poll(() => site.reports).toEqual(['went on']);
  await expect.poll(() => ai.call('get_last_error')).toMatch(/Caught SyntaxError.*\n at parse \/:4:/);
  const errors = await ai.call('get_last_error');
  expect(errors).toMatch(/^6 errors; 1 warning not shown/);
  expect(errors).toMatch(/console\.error: Poll feed failed \{tries: 3\} \(5 times\)\n at poll \/:2:/);
  expect(errors).toContain('Uncaught (in promise) no reason');
  expect(errors).toMatch(/Uncaught SyntaxError.*\n at \/:8:/);
  expect(await ai.call('get_last_error', { severity: 'warning' })).toMatch(/^7 messages[^]*Low on disk/);
  expect(await ai.call('get_last_error', { severity: 'debug', find: 'ready' })).toMatch(
    /^1 message[^]*Ready\n {3}Uncaught Error: forged/,
  );
  expect(await ai.call('get_last_error', { limit: 1 })).toMatch(/^The latest 1 of 6 errors/);
});

test("the record survives navigation and the worker's restart, and stops outside the site", async ({
  ai,
  site,
  chrome,
  serve,
}) => {
  const outside = await serve('outside.test');
  const noisy = (name: string) =>
    `<script>console.error('${name} speaks', ...(location.pathname === '/second' ? [{ n: 1 }] : [])); fetch('/api/${name}').then((answer) => answer.text()).then(report)</script>`;
  for (const name of ['first', 'second', 'third']) {
    site.page(`/${name}`, noisy(name));
    site.route(`/api/${name}`, (response) => response.end(`body of ${name}`));
  }
  outside.page('/', noisy('outside'));
  const visit = async (name: string) => {
    await site.tab.goto(`${site.origin}/${name}`);
    await expect.poll(() => site.reports).toContain(`body of ${name}`);
  };
  await visit('first');
  await visit('second');
  const worker = await chrome.worker();
  const saved = () =>
    worker.evaluate(async () => JSON.stringify(await (globalThis as any).chrome.storage.session.get()));
  await expect.poll(saved).toContain('/api/second');
  await chrome.stopWorker();
  await visit('third');

  await expect
    .poll(() => ai.call('get_last_error'))
    .toMatch(/^3 errors[^]*third speaks\n[^]*second speaks \{n: 1\}\n[^]*first speaks\n/);
  const list = await ai.call('list_network_requests', { url: '/api/' });
  expect(list).toMatch(/first 200[^]*second 200[^]*third 200/);
  expect(await ai.call('get_network_detail', { id: /^r\d+/m.exec(list)![0], body: 'values' })).toContain(
    'body of first',
  );

  await site.tab.goto(outside.origin);
  await expect.poll(() => outside.reports).toHaveLength(1);
  expect(await ai.call('get_last_error')).toMatch(/outside the allowed origins[^]*third speaks/);
  await site.tab.goto(`${site.origin}/second`);
  await expect.poll(() => ai.call('get_last_error')).toMatch(/^page\nconsole.error: second speaks/m);
  await ai.call('list_network_requests');
  expect(ai.replies.join('\n')).not.toMatch(/outside\.test|outside speaks|api\/outside/);

  await chrome.flip(site.name, 'Developer tools', false);
  const stored = () =>
    chrome.panel.evaluate(async () => JSON.stringify(await (globalThis as any).chrome.storage.session.get()));
  await expect.poll(stored).not.toMatch(/speaks|\/api\//);
});

test("it works beside Chrome's own DevTools, and leaves a service worker alone", async ({
  serve,
  share,
  connect,
  chrome,
}) => {
  const server = await serve('localhost');
  const site = await share({ url: server.origin, name: 'Local' });
  const { targetInfo } = await (await chrome.context.newCDPSession(site.tab)).send('Target.getTargetInfo');
  const cdp = await chrome.context.browser()!.newBrowserCDPSession();
  const { targetId: devtoolsId } = await cdp.send('Target.openDevTools', { targetId: targetInfo.targetId });
  await expect.poll(async () => JSON.stringify(await cdp.send('Target.getTargets'))).toContain('devtools://');
  await chrome.flip('Local', 'Developer tools');
  const ai = await connect(site);
  await expect.poll(() => ai.call('get_last_error')).toMatch(/^0 errors/);

  server.route('/sw.js', (response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(''));
  server.page(
    '/',
    `<script>navigator.serviceWorker.register('/sw.js'); navigator.serviceWorker.ready.then(() => fetch('/api/none')).then(() => null.ready)</script>`,
  );
  await site.tab.reload();
  await expect.poll(() => ai.call('get_last_error')).toMatch(/TypeError.*'ready'/);
  expect(await ai.call('get_last_error')).toContain('GET /api/none 404');

  // A debugger of the person's can pause the page, and the page goes on when that one leaves.
  await cdp.send('Target.closeTarget', { targetId: devtoolsId });
  const theirs = await chrome.context.newCDPSession(site.tab);
  await theirs.send('Debugger.enable');
  const paused = new Promise((resolve) => theirs.once('Debugger.paused', resolve));
  await site.tab.evaluate('void setTimeout(() => { debugger; report("went on") }, 50)');
  await paused;
  expect(server.reports).toEqual([]);
  await theirs.send('Runtime.evaluate', { expression: '1' });
  await theirs.send('Debugger.disable');
  await expect.poll(() => server.reports).toEqual(['went on']);
});

test.describe('the minimal extension', () => {
  test.use({ build: 'extension-minimal' });

  test('says that it has no debugger', async ({ site, panel, connect }) => {
    const command = { command: 'switch', siteId: site.id, name: 'devtools', on: true };
    await panel.evaluate((sent) => (globalThis as any).chrome.runtime.sendMessage(sent), command);
    const ai = await connect(site);
    await expect.poll(() => ai.call('get_last_error')).toMatch(/^debugger_unavailable.*minimal extension/);
  });
});
