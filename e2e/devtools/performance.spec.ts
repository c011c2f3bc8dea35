import { HAS_XVFB, share, test as headedTest } from '../headed/fixtures';
import { test as plain } from '../support/fixtures';
import type { WebServer } from '../support/web-server';
import { expect, test } from './fixtures';

const SECRET = 'k7f3a9c2e81d4b60';

/** A function that keeps its thread busy. */
function burner(name: string) {
  return `function ${name}(ms) { const end = performance.now() + ms; while (performance.now() < end); }`;
}

function script(server: WebServer, path: string, code: string, delayMs = 0) {
  server.route(path, (response) =>
    setTimeout(() => response.writeHead(200, { 'content-type': 'text/javascript' }).end(code), delayMs),
  );
}

const SLOW_PAGE = `<script>localStorage.token = '${SECRET}'</script>
  <div id="ad" style="height:1px"></div><main id="story"><h1 class="hero ${SECRET}" style="font-size:80px">A headline that is large</h1></main>
  <button id="buy">Buy</button><script src="/app.js?v=${SECRET}"></script>`;
const SLOW_SCRIPT = `${burner('burn')}
function checkout() { burn(300); report('bought'); }
buy.onclick = checkout;
const push = () => (ad.style.height = ad.offsetHeight > 1 ? '1px' : '300px');
new PerformanceObserver((list, self) => (self.disconnect(), push())).observe({ type: 'paint', buffered: true });
// Chrome's debugging bar resizes the page, and a shift soon after that does not count.
new PerformanceObserver((list) => {
  const [{ hadRecentInput, value }] = list.getEntries();
  if (hadRecentInput) push(); else report(value);
}).observe({ type: 'layout-shift' });`;

test("samples name the hot code of the page and its worker, and nobody else's", async ({ ai, site, serve, chrome }) => {
  // Of the same site, so that it shares the page's thread; and of another, which has a process of its own.
  const [sibling, stranger] = [await serve('app.test'), await serve('other.test')];
  for (const server of [sibling, stranger])
    server.page('/', `<script>${burner('theirs')} setInterval(() => theirs(10), 30); report('up')</script>`);
  script(site, '/shared.js', `${burner('elsewhere')} if (opener) { setInterval(elsewhere, 30, 10); report('up') }`);
  script(site, '/worker.js', `${burner('crunch')} setInterval(crunch, 30, 10); postMessage(0)`);
  script(site, '/app.js', `\n${burner('hotLoop')} setInterval(hotLoop, 0, 150)`);
  site.page('/second', '<script src="/shared.js"></script>');
  await site.show(`<iframe src="${sibling.origin}/"></iframe><iframe src="${stranger.origin}/"></iframe>
    <script src="/shared.js"></script><script src="/app.js"></script>
    <script>new Worker('/worker.js').onmessage = () => report('up')</script>`);
  await site.tab.evaluate(`void open('/second')`);
  await expect.poll(() => [site, sibling, stranger].flatMap(({ reports }) => reports)).toHaveLength(4);

  const reply = await ai.call('coverage_snapshot');
  expect(reply).toContain('Sampled');
  expect(reply).toMatch(/\d+% \d+ms hotLoop \/app\.js:2:17\n/);
  expect(reply).toMatch(/crunch \/worker\.js:1:16 \(worker\)/);
  expect(reply).toMatch(/Page \d+ms: scripts \d+%, garbage collection .+, idle/);
  expect(reply).not.toMatch(/theirs|elsewhere|shared\.js|other\.test|chrome-extension/);

  await site.show(`<script>${burner('later')} setInterval(later, 20, 10)</script>`);
  const own = await chrome.context.newCDPSession(site.tab);
  const cutShort = ai.call('coverage_snapshot', { duration_ms: 10_000 });
  const worker = await chrome.worker();
  await expect
    .poll(() => worker.evaluate(`chrome.storage.session.get('tracedTab').then((all) => all.tracedTab)`))
    .toBeTruthy();
  await chrome.stopWorker();
  await cutShort;
  // The person can record only once the trace that the stopped worker left has ended.
  await expect.poll(() => own.send('Tracing.start', {}).then(() => 'started', String)).toBe('started');
  expect(await ai.call('coverage_snapshot')).toMatch(/rate_limited.*one trace at a time/);
  const ended = new Promise((resolve) => own.once('Tracing.tracingComplete', resolve));
  await own.send('Tracing.end');
  await ended;
  // By now V8 has optimized the loop, as it will have any that has been hot for a while.
  expect(await ai.call('coverage_snapshot', { duration_ms: 300 })).toMatch(/Functions:\n \d+% \d\d+ms later \/:1:/);
});

test('metrics locate a layout shift, a slow click and a slow resource', async ({ ai, site }) => {
  script(site, '/app.js', SLOW_SCRIPT, 300);
  await site.show(SLOW_PAGE);
  await expect.poll(() => site.reports).toHaveLength(1);
  const before = await ai.call('perf_metrics');
  expect(before).toContain('INP not measured');
  expect(Number(/CLS ([\d.]+)/.exec(before)?.[1])).toBeCloseTo(site.reports[0] as number, 1);

  await site.tab.click('#buy');
  await expect.poll(() => ai.call('perf_metrics')).toMatch(/INP \d{3,}ms .*button#buy \(.*handlers \d{3,}ms/);
  const reply = await ai.call('perf_metrics');
  expect(reply).toMatch(/TTFB <?\d+ms.*\nFCP \d+ms.*\nLCP \d+ms.* main#story>h1\.hero\.\[withheld\]/);
  expect(reply).toMatch(/shift [\d.]+ at \d+ms: main#story moved \d+px (?:down|up); it follows div#ad/);
  expect(reply).toMatch(/\d{3,}ms checkout \/app\.js\S*:2:18 \(BUTTON#buy\.onclick\)/);
  expect(reply).toMatch(/Slowest resources:\n \d{3,}ms \/app\.js/);
  expect(reply).toMatch(/heap [\d.]+[kM]B.* \d+ nodes.*\nIn the last [\d.]+s: \d+ layouts/);
  expect(ai.replies.join()).not.toContain(SECRET);
  expect(await site.tab.evaluate(`'sitebridgeInspectors' in window`)).toBe(false);
});

plain.describe('without the debugger', () => {
  plain.use({ build: 'extension-minimal' });

  plain('a page that loaded before the switch has its vitals and hints', async ({ ai, site, panel }) => {
    script(site, '/app.js', SLOW_SCRIPT);
    await site.show(SLOW_PAGE);
    await expect.poll(() => site.reports).toHaveLength(1);
    await site.tab.click('#buy');
    const command = { command: 'switch', siteId: site.id, name: 'devtools', on: true };
    await panel.evaluate((sent) => (globalThis as any).chrome.runtime.sendMessage(sent), command);
    await expect.poll(() => ai.toolNames()).toContain('perf_metrics');
    const reply = await ai.call('perf_metrics');
    expect(reply).toMatch(/LCP \d+ms.*h1\.hero[^]*main#story moved[^]*INP \d{3,}ms[^]*checkout \/app\.js/);
    expect(reply).toMatch(/Heap, nodes, layouts and styles are not measured.*minimal extension/);
    expect(await ai.call('symbolic_hints')).toMatch(/Globals: .*checkout[^]*token \(16 chars\)/);
    expect(await ai.call('coverage_snapshot')).toContain('debugger_unavailable');
    expect(await ai.call('emulate', { device: 'pixel' })).toContain('debugger_unavailable');
    expect(ai.replies.join()).not.toContain(SECRET);
  });
});

headedTest.describe(() => {
  headedTest.skip(!HAS_XVFB, 'Only a real window has hidden tabs.');

  headedTest('a hidden tab is sampled as it would run when shown', async ({ gateway, headed, serve, connect }) => {
    const server = await serve('app.test');
    server.page(
      '/',
      `<h1>Hello</h1><script>${burner('paint')}
    (function frame() { requestAnimationFrame(() => (paint(8), frame())); })();
    onload = () => report('loaded ' + document.visibilityState)</script>`,
    );
    const site = await share(gateway, headed, server);
    await headed.command({ command: 'switch', siteId: site.id, name: 'devtools', on: true });
    const ai = await connect(site);
    await expect.poll(() => ai.toolNames()).toContain('perf_metrics');
    expect(await ai.call('get_last_error')).toContain('0 errors');
    await headed.panel.run(async (origin) => {
      const [tab] = await chrome.tabs.query({ url: `${origin}/*` });
      await chrome.tabs.create({ url: 'about:blank' });
      await chrome.tabs.reload(tab!.id!);
    }, server.origin);
    await expect.poll(() => server.reports).toContain('loaded hidden');
    expect(await ai.call('perf_metrics')).toMatch(
      /loaded in a hidden tab[^]*FCP not measured\nLCP not measured[^]*In the last/,
    );
    expect(await ai.call('coverage_snapshot')).toMatch(/Functions:\n \d+% \d+ms paint /);
  });
});
