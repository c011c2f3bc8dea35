import type { IncomingHttpHeaders } from 'node:http';
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';

// Playwright would emulate these two itself.
test.use({ locale: '', colorScheme: null });

const SEEN = `({
  dark: matchMedia('(prefers-color-scheme: dark)').matches, touch: navigator.maxTouchPoints > 0,
  agent: navigator.userAgent, language: navigator.language, number: (1234.5).toLocaleString(),
  zone: Intl.DateTimeFormat().resolvedOptions().timeZone, online: navigator.onLine,
})`;
const FITTED = '<meta name="viewport" content="width=device-width, initial-scale=1">';
const ALL = { device: 'Pixel', color_scheme: 'dark', locale: 'de_DE', timezone: 'Asia/Tokyo' };
const EMULATED = { dark: true, touch: true, language: 'de-DE', number: '1.234,5', zone: 'Asia/Tokyo' };

function seenIn(tab: Page) {
  return tab.evaluate<Record<string, unknown>>(`({ ...${SEEN}, width: innerWidth, ratio: devicePixelRatio })`);
}

test('settings add up, reach frames, workers and the server, outlive the worker, and are reset', async ({
  ai,
  site,
  serve,
  chrome,
  person,
}) => {
  const other = await serve('other.test');
  other.page('/', `<script>report(${SEEN})</script>`);
  let headers: IncomingHttpHeaders = {};
  site.route('/worker.js', (response, request) => {
    headers = request.headers;
    response.writeHead(200, { 'content-type': 'text/javascript' });
    response.end(`onmessage = () => fetch('/').then(() => navigator.language, () => 'failed').then(postMessage)`);
  });
  const askWorker = () =>
    site.tab.evaluate('new Promise((done) => { worker.onmessage = ({ data }) => done(data); worker.postMessage(0); })');
  await site.show(FITTED);
  const usual = await seenIn(site.tab);

  for (const bad of [{ viewport: '5x5' }, { device: 'toaster' }, { locale: 'not a tag' }, { timezone: 'Mars/Base' }])
    expect(await ai.call('emulate', { color_scheme: 'dark', ...bad })).toContain(
      `invalid_input: ${Object.keys(bad)[0]} is`,
    );
  expect(await ai.call('emulate')).toContain('Nothing is emulated');
  expect(await seenIn(site.tab)).toEqual(usual);

  expect(await ai.call('emulate', ALL)).toMatch(/^completed/);
  await ai.call('emulate', { viewport: '400 × 700' });
  await site.show(
    `${FITTED}<iframe src="${other.origin}/"></iframe><script>worker = new Worker('/worker.js')</script>`,
  );
  await ai.call('screenshot', { format: 'pdf' });
  await ai.call('screenshot', { full_page: true });
  expect(await seenIn(site.tab)).toMatchObject({ ...EMULATED, width: 400, ratio: 2.625 });
  await expect.poll(() => other.reports).toMatchObject([{ ...EMULATED, agent: expect.stringContaining('Android') }]);
  expect(await askWorker()).toBe('de-DE');
  expect(headers).toMatchObject({
    'accept-language': 'de-DE,de;q=0.9',
    'user-agent': expect.stringContaining('Android'),
  });

  await chrome.stopWorker();
  await expect
    .poll(() => ai.call('site_status'))
    .toContain('Emulating device pixel, viewport 400x700, color scheme dark');
  const offline = ai.call('emulate', { network: 'offline' });
  await expect(person.cards).toContainText('network offline');
  await person.approve(offline);
  expect(await seenIn(site.tab)).toMatchObject({ ...EMULATED, width: 400, online: false });
  expect(await askWorker()).toBe('failed');
  await site.tab.reload().catch(() => undefined);

  expect(await ai.call('emulate', { reset: true })).toContain('Nothing is emulated');
  await site.show(FITTED);
  expect(await seenIn(site.tab)).toEqual(usual);

  await ai.call('emulate', { network: 'slow-4g' });
  expect(
    await site.tab.evaluate(
      `(async (start) => (await (await fetch('/')).text(), performance.now() - start))(performance.now())`,
    ),
  ).toBeGreaterThan(500);
});

test('all is undone on leaving the origins, on Reset in the panel, on pausing and on switching off', async ({
  ai,
  site,
  serve,
  chrome,
}) => {
  const other = await serve('other.test');
  other.page('/', FITTED);
  await site.show(FITTED);
  const usual = await seenIn(site.tab);
  const pause = () => chrome.panel.getByRole('switch', { name: 'Pause everything' }).click();
  const flip = (on: boolean) => () => chrome.flip(site.name, 'Developer tools', on);
  const breaks = [
    [() => site.tab.goto(other.origin), () => site.show(FITTED)],
    [() => chrome.entry(site.name).getByRole('button', { name: 'Reset' }).click(), () => undefined],
    [pause, pause],
    [flip(false), flip(true)],
  ] as const;
  for (const [leave, comeBack] of breaks) {
    expect(await ai.call('emulate', ALL)).toMatch(/^completed/);
    expect(await seenIn(site.tab)).toMatchObject({ ...EMULATED, width: 412 });
    await leave();
    await expect.poll(() => seenIn(site.tab)).toEqual(usual);
    await comeBack();
    await expect.poll(() => ai.call('emulate').catch(String)).toContain('Nothing is emulated');
  }
});

test('clicks and pictures land right on an emulated device', async ({ ai, site, person, chrome }) => {
  const button = (left: number) =>
    `<body style="margin:0;height:4000px"><button onclick="report(event.isTrusted)" style="position:absolute;left:${left}px;top:2500px;width:80px;height:40px;border:0;background:#f00;color:#f00">Go</button>`;
  const viewer = await chrome.context.newPage();
  await site.tab.bringToFront();
  const cases = [
    [{ device: 'iphone' }, FITTED + button(250)],
    [{ device: 'iphone' }, button(800)],
    [{ device: 'iphone' }, FITTED + button(900)],
    [
      { device: 'iphone' },
      `${FITTED}${button(250)}<script>onload = () => setTimeout(() => (document.querySelector('button').style.left = '700px', report('wide')), 100)</script>`,
    ],
    [{ device: 'desktop' }, button(1_800)],
  ] as const;
  for (const [settings, html] of cases) {
    await ai.call('emulate', settings);
    await site.show(html);
    if (html.includes('wide')) await expect.poll(() => site.reports).toContain('wide');
    site.reports.length = 0;
    const clicked = await person.approve(ai.call('click', { target: 'button "Go"' }));
    expect(clicked, html).toMatch(/^completed/);
    await expect.poll(() => site.reports, { message: html }).toEqual([true]);
    const { content } = await ai.client.callTool({
      name: 'screenshot',
      arguments: { target: 'button "Go"', format: 'png' },
    });
    const png = (content as { data?: string }[]).find(({ data }) => data)?.data;
    const seen = await viewer.evaluate(`(async () => {
      const image = await createImageBitmap(await (await fetch('data:image/png;base64,${png}')).blob());
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
      canvas.drawImage(image, 0, 0);
      return [image.width, image.height, ...[[5, 5], [74, 34]].map(([x, y]) => canvas.getImageData(x, y, 1, 1).data.join())];
    })()`);
    expect(seen, html).toEqual([80, 40, '255,0,0,255', '255,0,0,255']);
  }
});
