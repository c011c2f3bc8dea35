import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SiteToolView } from '@sitebridge/protocol';
import { buildSchema, graphql } from 'graphql';
import type { Chrome } from '../support/chrome';
import type { Site } from '../support/fixtures';
import type { Gateway } from '../support/gateway';
import { expect, test } from './fixtures';
import { HIDDEN_TOKEN, json, serveNotes, TOKENS } from './notes-app';

const namesOf = (tools: SiteToolView[]) => tools.map(({ name }) => name);

/** The open page is asked for again as learning begins. */
async function startLearning(chrome: Chrome, site: Site) {
  site.requests.length = 0;
  await chrome.flip(site.name, 'Learn');
  await expect.poll(() => site.requests).toContain('GET /');
}

async function allThatIsKnownTo(gateway: Gateway, siteId: string) {
  const entries = await readdir(gateway.dataDir, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFile(join(parentPath, name), 'utf8'));
  const answers = ['/overview', `/sites/${siteId}/site-tools`].map((path) => gateway.api('GET', path));
  return [gateway.output, ...(await Promise.all(files)), JSON.stringify(await Promise.all(answers))].join('\n');
}

function specification(path: string) {
  const responses = { 200: { description: 'Rows' } };
  return {
    openapi: '3.0.0',
    info: { title: 'API', version: '1' },
    paths: { [path]: { get: { operationId: `list ${path}`, responses } } },
  };
}

test('tools learned from traffic work on other records, and hold no value and no token', async ({
  site,
  chrome,
  gateway,
  ai,
  person,
  toolsOf,
  enable,
}) => {
  const notes = serveNotes(site);
  const { tab } = site;
  await startLearning(chrome, site);
  await tab.reload();
  await tab.getByRole('button', { name: 'More' }).click();
  await tab.getByText('Canary k').click();
  await expect(tab.getByLabel('Title')).toHaveValue('Canary k');
  await expect.poll(async () => namesOf(await toolsOf())).toEqual(['get_note', 'list_notes']);

  await chrome.stopWorker();
  await expect.poll(() => site.requests.filter((request) => request === 'GET /').length).toBe(3);
  await tab.getByLabel('Title').fill('Typed canary');
  await tab.getByRole('button', { name: 'Save' }).click();
  await tab.getByLabel('Search').fill('Canary');
  await tab.getByRole('button', { name: 'Audit' }).click();
  const skipped = async () => (await gateway.api('GET', `/sites/${site.id}/site-tools`)).notes;
  await expect.poll(skipped).toEqual(['GET /api/audit: its x-audit-token is kept nowhere that a tool can read.']);
  await chrome.flip(site.name, 'Learn', false);
  const lessons = async () => (await chrome.worker()).evaluate('chrome.storage.session.get("lessons")');
  await expect.poll(lessons).toEqual({ lessons: {} });
  expect(namesOf(await toolsOf())).toEqual(['get_note', 'list_notes', 'update_note']);

  await enable('list_notes', 'update_note');
  const run = (name: string, args: object) => ai.call('run_site_tool', { name, args });
  expect(await run('list_notes', { where: ['stars > 8765423'], fields: ['slug'] })).toContain('canaryy');
  expect(await run('list_notes', { q: 'Canary c', fields: ['stars'] })).toContain('8765402');
  const before = { ...notes[3] };
  expect(await person.approve(run('update_note', { id: 'canaryd', title: 'Renamed' }))).toMatch(/^completed/);
  expect(notes[3]).toEqual({ ...before, title: 'Renamed' });

  const known = await allThatIsKnownTo(gateway, site.id);
  expect(known).toContain('update_note');
  expect(known).not.toMatch(/canary|87654\d\d\b/i);
  for (const token of [...Object.values(TOKENS), HIDDEN_TOKEN])
    expect(known + ai.replies.join()).not.toContain(/\w{7,}|tenant.*/.exec(token)![0]);
  expect(site.reports).toEqual([]);
});

test('nothing is learned with the switch off, from a foreign frame or of a foreign origin, nor twice of a form', async ({
  site,
  serve,
  chrome,
  toolsOf,
}) => {
  const foreign = await serve('foreign.test');
  for (const server of [site, foreign])
    for (const name of ['befores', 'frameds', 'outsides', 'owns'])
      server.route(`/api/${name}`, (response) =>
        json(response.setHeader('access-control-allow-origin', '*'), [{ id: 1 }]),
      );
  site.route('/drafts', (response) => json(response, {}));
  const ask = (address: string) => site.tab.evaluate((url) => fetch(url).then((answer) => answer.text()), address);
  await chrome.flip(site.name, 'Developer tools');
  await site.show('<h1>Home</h1>');
  await ask('/api/befores');

  await startLearning(chrome, site);
  foreign.page(
    '/',
    `<script>fetch('${site.origin}/api/frameds').then((answer) => answer.text()).then(report)</script>`,
  );
  await site.show(`<iframe src="${foreign.origin}/"></iframe>
    <form method="post" action="/drafts"><label>Title <input name="title"></label><button>Create draft</button></form>`);
  await expect.poll(() => foreign.reports).toHaveLength(1);
  await ask(`${foreign.origin}/api/outsides`);
  await site.tab.evaluate(() =>
    fetch('/drafts', { method: 'POST', body: new URLSearchParams('title=a') }).then(({ ok }) => ok),
  );
  await ask('/api/owns');
  await expect.poll(async () => namesOf(await toolsOf())).toContain('list_owns');
  await expect.poll(async () => (await toolsOf()).map(({ source }) => source).sort()).toEqual(['form', 'traffic']);
});

test('a linked specification gives tools only if it takes the login, and a GraphQL endpoint is asked once', async ({
  site,
  chrome,
  gateway,
  person,
  toolsOf,
}) => {
  const schema = buildSchema('type Query { books: [Book!]! authors: [Book!]! } type Book { id: ID! title: String }');
  site.route('/graphql', async (response, { headers }, body) => {
    const answer = await graphql({ schema, source: JSON.parse(body).query, rootValue: { books: [{ id: '1' }] } });
    json(response, answer, headers['x-channel'] === 'channel-one' ? 200 : 403);
  });
  site.page('/swagger', '<div id="swagger-ui" data-source="/closed.json"></div>');
  site.route('/open.json', (response) => json(response, specification('/pets')));
  site.route('/closed.json', (response) => json(response, specification('/vaults')));
  site.route('/pets', (response) => json(response, []));
  site.route('/vaults', (response) => json(response, {}, 403));
  await startLearning(chrome, site);
  site.page(
    '/',
    `<link rel="service-desc" href="/open.json"><a href="/swagger">API</a><a href="/swagger/delete">Drop</a>
    <script>
      localStorage.channel = 'channel-one';
      for (const query of ['query Shelf { books { id } }', 'query Titles { books { title } }'])
        fetch('/graphql', { method: 'POST', headers: { 'x-channel': localStorage.channel }, body: JSON.stringify({ query }) }).then((answer) => answer.json());
    </script>`,
  );
  await site.tab.reload();

  await expect.poll(async () => namesOf(await toolsOf())).toEqual(['authors', 'books', 'list_pets']);
  const notes = async () => (await gateway.api('GET', `/sites/${site.id}/site-tools`)).notes.join();
  await expect.poll(notes).toContain("refused the browser's login (403)");
  expect(site.requests).toContain('GET /vaults');
  expect(site.requests).not.toContain('GET /swagger/delete');
  expect(site.requests.filter((request) => request.includes('__schema'))).toHaveLength(1);
  await expect(person.cards).toHaveCount(0);
});

test.describe('without the debugger', () => {
  test.use({ build: 'extension-minimal' });

  test('when nothing is found, one card lists exactly the addresses that are then asked', async ({
    site,
    chrome,
    person,
    toolsOf,
  }) => {
    site.route('/api/', (response) =>
      json(response, { users: `${site.origin}/api/users/`, away: 'http://foreign.test/api/away/' }),
    );
    await startLearning(chrome, site);
    await person.cards.waitFor();
    // A card that came unasked goes with the switch.
    await chrome.flip(site.name, 'Learn', false);
    await expect(person.cards).toHaveCount(0);
    site.requests.length = 0;
    await startLearning(chrome, site);
    await person.cards.waitFor();
    const listed = (await person.cards.innerText())
      .match(/http:\S+/g)!
      .map((address) => `GET ${address.replace(site.origin, '')}`);
    expect(site.requests).toEqual(['GET /']);

    await person.press('Approve');
    await expect.poll(async () => namesOf(await toolsOf())).toEqual(['list_users']);
    expect(site.requests.slice(1)).toEqual(listed);
    expect(listed).toHaveLength(15);
  });
});
