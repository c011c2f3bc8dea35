import { buildSchema, introspectionFromSchema } from 'graphql';
import { eventually } from '../testing/eventually';
import { ORIGIN, reading } from '../testing/sample-tools';
import { CARD, READ } from '../testing/scripted-browser';
import { siteWithTools } from '../testing/site-with-tools';
import { readDescription } from './description';
import { SpecReader } from './spec-reader';

const url = `${ORIGIN}/openapi.yaml`;
const specification = (server = '/api') => `openapi: 3.0.0
servers: [{ url: "${server}" }]
paths:
  /folders:
    get: { operationId: listFolders, responses: { 200: { description: OK } } }
    post: { operationId: createFolder, responses: { 200: { description: OK } } }
`;
const tried = (status: number) => ({ ...READ, decision: 'approved' as const, receipt: { tried: [status] } });

// The thread needs the built bundle, so the browser tests cover it.
beforeEach(() => void jest.spyOn(SpecReader.prototype, 'read').mockImplementation(readDescription));

test("a specification's tools are offered only once the API has taken the browser's login", async () => {
  const { site, browser, list, names } = await siteWithTools();
  const describe = () =>
    browser.send('described', { siteId: site.siteId, kind: 'openapi', url, text: specification() });
  describe();
  const { steps, ticket } = await browser.answer(tried(403));
  expect([ticket.connectionId, steps]).toMatchObject([
    null,
    [{ do: 'probe', requests: [{ url: `${ORIGIN}/api/folders` }] }],
  ]);
  expect(await browser.next('tools')).toMatchObject({
    tools: [],
    notes: [`The API at ${ORIGIN} refused the browser's login (403), so its 2 operations are not offered.`],
  });
  describe();
  await browser.answer(tried(200));
  await browser.next('tools');
  expect([await names(), (await list()).notes]).toEqual([['create_folder', 'list_folders'], []]);
});

test('an imported specification waits for its card, and a declined one gives no tools', async () => {
  const { browser, api, list, names } = await siteWithTools();
  const load = () =>
    Promise.all([api('POST', '/import', `\uFEFF${specification().replaceAll('\n', '\r\n')}`), browser.answer(CARD)]);
  const [reply, first] = await load();
  expect(reply.body).toEqual({ imported: [], skipped: [], waiting: true });
  await browser.report(first, { ...CARD, state: 'declined', decision: 'declined' });
  await browser.next('tools');
  expect(await list()).toEqual({ tools: [], notes: [expect.stringContaining('The check was declined.')] });
  await browser.report((await load())[1], tried(200));
  await eventually(async () => (await names()).length === 2);
  expect((await api('POST', '/import', 'just words')).status).toBe(400);
});

test("a specification's tools get the page's token only on the origin that the page sends it to", async () => {
  const { browser, api, learn } = await siteWithTools();
  await api('PATCH', '', { origins: ['https://files.example'] });
  const token = { $token: { from: 'localStorage', name: 'jwt', prefix: 'Bearer ' } };
  const request = { method: 'GET', url: `${ORIGIN}/api/mail`, headers: { Authorization: token } };
  await learn({ a: { ...reading('list_mail'), steps: [{ do: 'fetch', request }] } });
  const sent = async (server: string) => {
    const [, { steps }] = await Promise.all([
      api('POST', '/import', specification(server)),
      browser.answer(tried(200)),
    ]);
    return JSON.stringify(steps);
  };
  expect(await sent('/api')).toContain('"jwt"');
  expect(await sent('https://files.example/api')).not.toContain('"jwt"');
});

test('a GraphQL schema needs no trial, and a broken one leaves a note', async () => {
  const { site, browser, names } = await siteWithTools();
  const request = { method: 'POST', url: `${ORIGIN}/graphql` } as const;
  const describe = (text: string) =>
    browser.send('described', { siteId: site.siteId, kind: 'graphql', url: request.url, text, request });
  describe('{');
  expect((await browser.next('tools')).notes).toEqual([expect.stringContaining('holds no GraphQL schema')]);
  describe(
    JSON.stringify({ data: introspectionFromSchema(buildSchema('type Mail { id: ID } type Query { mails: [Mail] }')) }),
  );
  expect((await browser.next('tools')).notes).toEqual([]);
  expect(await names()).toEqual(['mails']);
});
