import { existsSync } from 'node:fs';
import { readPdf } from '../libraries/pdf';
import { sample, takePicture } from '../libraries/picture';
import type { Ai } from '../support/ai';
import { expect, test as base } from '../support/fixtures';
import type { WebServer } from '../support/web-server';
import type { Page } from '@playwright/test';

interface FramedSite {
  ai: Ai;
  tab: Page;
  app: WebServer;
  allowed: WebServer;
  withheld: WebServer;
}

const test = base.extend<{ framed: FramedSite }>({
  framed: async ({ serve, share, connect }, use) => {
    const [app, allowed, withheld] = [await serve('app.test'), await serve('pay.test'), await serve('ads.test')];
    const site = await share({ url: `${app.origin}/`, name: 'Test site', origins: [app.origin, allowed.origin] });
    await use({ ai: await connect(site), tab: site.tab, app, allowed, withheld });
  },
});

const SECRETS = {
  password: 'plum-Tree-81',
  cardField: '4111 1111 1111 1111',
  cardText: '5555 5555 5555 4444',
  marked: 'Balance 7301',
  token: 'a81Kq0Zr7TbX42mWc9LdE5',
  foreign: 'Harbour news',
  inFrame: '4012 8888 8888 1881',
  inShadow: '6011 1111 1111 1117',
};
const OTHER_SECRETS: typeof SECRETS = {
  password: 'Wide-Moon-407-x',
  cardField: '4242 4242 4242 4242',
  cardText: '5105 1051 0510 5100',
  marked: 'Overdrawn by 12',
  token: 'Zp37Hn5VyQ18sGf6Jw20uB',
  foreign: 'Mountain weather',
  inFrame: '4000 0566 5566 5556',
  inShadow: '6011 0009 9013 9424',
};

async function showSecrets(
  { tab, app, allowed, withheld }: FramedSite,
  secrets: typeof SECRETS,
  words = { page: 'Blue kettle', frame: 'Green teapot' },
): Promise<void> {
  const reset = `${app.origin}/reset?token=${secrets.token}`;
  withheld.page('/', `<p>${secrets.foreign} <a href="/story">More</a>`);
  allowed.page(
    '/',
    `<p>${words.frame}<p>Saved card ${secrets.inFrame}<p><input autocomplete="cc-number" value="${secrets.inFrame}">`,
  );
  app.page(
    '/',
    `<title>Card ${secrets.cardText}</title><body style="height: 900px"><h1>${words.page}</h1>
    <p><input id="word" type="password" aria-label="Word" value="${secrets.password}"> <button onclick="word.type = 'text'; this.blur()">Show</button>
    <p><label>Card number <input style="color:navy" value="${secrets.cardField}"></label>
    <p>Paid with ${secrets.cardText} today<p><span data-private>${secrets.marked}</span> is yours
    <p><a href="${reset}">${reset}</a><p><a href="/help">Help</a><div id="host"></div>
    <p><textarea aria-label="Note">Use ${secrets.cardText}</textarea> <select aria-label="Wallet"><option>${secrets.cardText}</select>
    <div contenteditable aria-label="Draft">Use ${secrets.cardText}</div><p>In parts: <b>${secrets.cardText.replaceAll(' ', '</b> <b>')}</b>
    <p><span data-private><img src='data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="150" height="50"><text y="15">${secrets.marked}</text></svg>'></span><p>
    <iframe src="${allowed.origin}/"></iframe><iframe src="${withheld.origin}/"></iframe>
    <script>const shadow = host.attachShadow({ mode: 'closed' }); shadow.innerHTML = '<p>Spare card ${secrets.inShadow}'</script>`,
  );
  await tab.goto(`${app.origin}/?token=${secrets.token}`);
  await tab.getByRole('button', { name: 'Show' }).press('Enter');
}

async function stateOf(tab: Page): Promise<unknown[]> {
  const state = `[document.documentElement.outerHTML, [...document.querySelectorAll('input')].map(({ value }) => value)]`;
  return Promise.all([tab.evaluate('shadow.innerHTML'), ...tab.frames().map((frame) => frame.evaluate(state))]);
}

test('a picture shows the viewport, the full page, a region or one element', async ({ framed, panel }) => {
  const { ai, tab, app, allowed } = framed;
  const tile = (name: string, top: number, from: string, to: string): string =>
    `<button aria-label="${name}" style="position: absolute; left: 40px; top: ${top}px; width: 120px; height: 60px; border: 0; background: linear-gradient(${from} 50%, ${to} 50%)"></button>`;
  allowed.page('/', tile('Framed', 30, '#f0f', '#0ff'));
  app.page(
    '/',
    `<style>html { scrollbar-width: none }</style><body style="margin: 0; height: 3000px; background: linear-gradient(#f00 100px, #0f0 0 2900px, #00f 0)">
    ${tile('Near', 200, '#ff0', '#000')}${tile('Far', 2_500, '#000', '#ff0')}
    <iframe src="${allowed.origin}/" style="position: absolute; left: 300px; top: 220px; border: 7px solid; padding: 5px"></iframe>`,
  );
  await tab.reload();
  const look = async (options: Record<string, unknown>): Promise<unknown> =>
    panel.evaluate(sample, await takePicture(ai, options));

  const [jpeg, png] = [await takePicture(ai), await takePicture(ai, { format: 'png' })];
  const width = await tab.evaluate('innerWidth');
  expect([jpeg.mimeType, atob(jpeg.data).slice(6, 10)]).toEqual(['image/jpeg', 'JFIF']);
  expect([png.mimeType, atob(png.data).slice(1, 4)]).toEqual(['image/png', 'PNG']);
  for (const picture of [jpeg, png])
    expect.soft((await panel.evaluate(sample, picture)).corners).toEqual(['#f00', '#0f0']);

  await tab.evaluate('scrollTo(0, 150)');
  const cases = [
    [{ full_page: true }, [width, 3_000], ['#f00', '#00f']],
    [{ target: '40,50,200,100' }, [200, 100], ['#ff0', '#0f0']],
    [{ target: 'button "Near"' }, [120, 60], ['#ff0', '#000']],
    [{ target: 'button "Framed"', format: 'png' }, [120, 60], ['#f0f', '#0ff']],
    [{ target: 'button "Far"', format: 'png' }, [120, 60], ['#000', '#ff0']],
  ] as const;
  for (const [options, size, corners] of cases)
    expect.soft(await look(options), JSON.stringify(options)).toEqual({ size, corners });
  // Last, because Chrome's debugging bar slides in after the first picture and takes room from the viewport.
  expect(await look({})).toEqual({ size: [width, await tab.evaluate('innerHeight')], corners: ['#0f0', '#0f0'] });
  expect(await ai.call('screenshot', { target: '9000,0,10,10' })).toContain('invalid_input');
});

test('pages that differ only in their secrets give the same picture, and are left as they were', async ({ framed }) => {
  const picture = async (...content: [typeof SECRETS, { page: string; frame: string }?]): Promise<string> => {
    await showSecrets(framed, ...content);
    const before = await stateOf(framed.tab);
    const { data } = await takePicture(framed.ai, { format: 'png', target: '0,0,700,900' });
    expect.soft(await stateOf(framed.tab)).toEqual(before);
    return data;
  };
  const first = await picture(SECRETS);
  expect((await picture(OTHER_SECRETS)) === first, 'other secrets look the same').toBe(true);
  for (const words of [
    { page: 'Red kettle', frame: 'Green teapot' },
    { page: 'Blue kettle', frame: 'Grey teapot' },
  ])
    expect((await picture(SECRETS, words)) === first, 'other words look the same').toBe(false);
});

test('a PDF holds the ordinary text and no secret, and is removed when the gateway stops', async ({
  framed,
  gateway,
}) => {
  await showSecrets(framed, SECRETS);
  const before = await stateOf(framed.tab);
  const reply = await framed.ai.call('screenshot', { format: 'pdf' });
  expect(reply).toMatch(/PDF of \d+ bytes/);
  expect.soft(await stateOf(framed.tab)).toEqual(before);

  const path = /minutes: (.+\.pdf)/.exec(reply)![1]!;
  const pdf = await readPdf(path);
  for (const words of ['Blue kettle', 'Green teapot', 'Paid with', 'Spare card'])
    expect.soft(pdf.text).toContain(words);
  expect(pdf.links).toContain(`${framed.app.origin}/help`);
  const everything = [pdf.text, ...pdf.links, pdf.metadata].join('').replace(/\s/g, '');
  for (const secret of [...Object.values(SECRETS), framed.withheld.origin])
    expect.soft(everything).not.toContain(secret.replace(/\s/g, ''));

  await gateway.stop();
  expect(existsSync(path)).toBe(false);
});

test.describe('extension-minimal', () => {
  test.use({ build: 'extension-minimal' });

  test('a picture is refused, with the reason and what to do instead', async ({ ai }) => {
    for (const format of ['jpeg', 'pdf']) {
      expect(await ai.call('screenshot', { format })).toMatch(/debugger_unavailable.*minimal extension/);
      expect(ai.isError).toBe(true);
    }
  });
});
