import { createHash, randomBytes } from 'node:crypto';
import { link, mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test as base, type Site } from '../support/fixtures';

const LIMIT = 20 * 2 ** 20;

const test = base.extend<{ uploads: string; downloads: string }>({
  uploads: ({ gateway }, use) => use(join(gateway.dataDir, 'uploads')),
  downloads: async ({ chrome, scratch }, use) => {
    const folder = join(scratch, 'downloads');
    await mkdir(folder);
    // Playwright would take downloads over, and rename them.
    const cdp = await chrome.context.browser()!.newBrowserCDPSession();
    await cdp.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
    await use(folder);
  },
});

/** Sends each chosen file in base64, since the test server reads bodies as text. */
const UPLOAD_PAGE = `<p><input type="file" aria-label="Document"></p>
  <div><input type="file" hidden><button onclick="this.previousSibling.click()">Attach</button></div>
  <script>onchange = async ({ target: { files: [file] } }) =>
    report({ name: file.name, type: file.type, base64: new Uint8Array(await file.arrayBuffer()).toBase64() })</script>`;

function digest(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

function attachment(site: Site, path: string, name: string, bytes: Uint8Array): void {
  site.route(path, (response) => {
    response.setHeader('content-disposition', `attachment; filename="${name}"`);
    response.setHeader('content-type', 'application/octet-stream').end(bytes);
  });
}

test('a file from the uploads folder arrives whole, and no other file does', async ({
  ai,
  site,
  person,
  uploads,
  scratch,
}) => {
  await site.show(UPLOAD_PAGE);
  const upload = (value: string, target = '"Document"'): Promise<string> =>
    ai.call('act', { steps: [{ do: 'upload', target, value }] });

  const outside = join(scratch, 'outside.txt');
  await writeFile(outside, 'Not for the site');
  await writeFile(join(scratch, 'linked.txt'), 'Nor is this');
  await symlink(outside, join(uploads, 'symbolic.txt'));
  await symlink(scratch, join(uploads, 'folder'));
  await link(join(scratch, 'linked.txt'), join(uploads, 'hard.txt'));
  for (const name of ['../../outside.txt', outside, 'symbolic.txt', 'folder/outside.txt', 'hard.txt'])
    expect(await upload(name)).toMatch(/^access_denied/);
  await writeFile(join(uploads, 'over.bin'), Buffer.alloc(LIMIT + 1));
  expect(await upload('over.bin')).toMatch(/^too_large/);
  expect(site.reports).toEqual([]);

  const files = [
    { name: 'résumé 1.pdf', type: 'application/pdf', size: 3_000, target: '"Document"' },
    { name: 'photo.png', type: 'image/png', size: 500, target: 'button "Attach"' },
    { name: 'large.bin', type: 'application/octet-stream', size: LIMIT - 1, target: '"Document"' },
  ];
  // A beacon-style request is capped at 64 KiB.
  await site.tab.evaluate(`report = (value) => fetch('/report', { method: 'POST', body: JSON.stringify(value) }); 0`);
  for (const { name, type, size, target } of files) {
    const bytes = randomBytes(size);
    await writeFile(join(uploads, name), bytes);
    const reply = await person.approve(upload(name, target));
    expect(reply).toMatch(/^completed/);
    expect.soft(reply).toContain(name);
    expect.soft(reply).toContain(`${size} bytes`);
    await expect.poll(() => site.reports.length).toBe(1);
    const { base64, ...received } = site.reports.pop() as { base64: string };
    expect([received, digest(Buffer.from(base64, 'base64'))]).toEqual([{ name, type }, digest(bytes)]);
  }
});

test('a download by URL, by a link, from a Blob or later on is saved and reported', async ({
  downloads,
  ai,
  site,
  person,
}) => {
  const bytes = randomBytes(2_000);
  for (const name of ['url', 'link', 'later']) attachment(site, `/${name}`, `${name}.bin`, bytes);
  const cases = [
    ['url.bin', [{ do: 'download', value: '/url' }]],
    ['link.bin', [{ do: 'download', target: 'link "Report"' }]],
    ['blob.bin', [{ do: 'download', target: 'button "Build"' }]],
  ] as const;
  const expectSaved = async (name: string, reply: string): Promise<void> => {
    expect(reply).toContain(`Downloaded "${name}", ${bytes.length} bytes`);
    expect(await readFile(join(downloads, name))).toEqual(bytes);
  };
  await site.show(`<a href="/link">Report</a> <button id="build">Build</button> <button onclick="fetch('/job').then(() => location = '/later')">Queue</button>
    <script>build.onclick = () => Object.assign(document.createElement('a'), {
      download: 'blob.bin', href: URL.createObjectURL(new Blob([Uint8Array.fromBase64('${bytes.toString('base64')}')])) }).click()</script>`);
  for (const [name, steps] of cases) await expectSaved(name, await person.approve(ai.call('act', { steps })));

  const job = new Promise<() => void>((resolve) => site.route('/job', (response) => resolve(() => response.end())));
  expect(await person.approve(ai.call('click', { target: 'button "Queue"' }))).not.toContain('Downloaded');
  const waiting = ai.call('act', { steps: [{ do: 'download' }] });
  (await job)();
  await expectSaved('later.bin', await waiting);
  expect((await readdir(downloads)).sort()).toEqual(['blob.bin', 'later.bin', 'link.bin', 'url.bin']);
});

test('a download that had no card, or is over the limit, is not kept', async ({ downloads, ai, site, person }) => {
  attachment(site, '/notes', 'notes.bin', randomBytes(100));
  site.redirect('/moved', '/notes');
  attachment(site, '/large', 'large.bin', Buffer.alloc(LIMIT + 1));
  await site.show(
    '<a href="/notes">Notes</a> <a href="/moved">Moved</a> <a href="/notes#top">Part</a> <a href="/notes" target="_blank">Apart</a>',
  );
  for (const name of ['Notes', 'Moved', 'Part', 'Apart']) {
    expect.soft(await ai.call('click', { target: `link "${name}"` }), name).toMatch(/access_denied.*download step/);
    await expect.poll(() => readdir(downloads)).toEqual([]);
  }
  expect(await person.approve(ai.call('act', { steps: [{ do: 'download', value: '/large' }] }))).toMatch(
    /too_large.*cancelled/,
  );
  await expect.poll(() => readdir(downloads)).toEqual([]);
});
