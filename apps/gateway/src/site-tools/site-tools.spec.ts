import { LIMITS, type SiteTool, type SiteToolList } from '@sitebridge/protocol';
import { hashOfTool } from '@sitebridge/site-tools';
import { JournalService } from '../journal/journal.service';
import { REVISIONS } from '../testing/ai-app';
import { eventually } from '../testing/eventually';
import { reading, texts, writing } from '../testing/sample-tools';
import { CARD, DONE, READ } from '../testing/scripted-browser';
import { siteWithTools } from '../testing/site-with-tools';

const [inbox, send] = [reading('list_mail', ['id', 'subject']), writing('send_mail', texts('to'))];
const at = (origin: string, tool: SiteTool): SiteTool =>
  JSON.parse(JSON.stringify(tool).replaceAll('https://mail.example', origin));

test('learnt tools are offered, also after a restart, and a bad draft only leaves a note', async () => {
  const { gateway, site, browser, learn, list } = await siteWithTools();
  const secret = structuredClone(reading('leaky')) as any;
  secret.steps[0].request.headers = { Authorization: 'Bearer abc' };
  await learn({
    a: inbox,
    b: { ...send, name: 'list_mail' },
    c: reading('click'),
    d: { name: 'broken' },
    e: at('https://other.example', send),
    f: secret,
  });
  const { tools, notes } = await list();
  expect(tools.map(({ name, enabled }) => `${name} ${enabled}`)).toEqual([
    'click_2 false',
    'list_mail false',
    'list_mail_2 false',
  ]);
  expect(notes.join('\n')).toMatch(
    /leaky has a secret.*\n.*send_mail reaches https:\/\/other.example.*\n.*"broken" is not valid/,
  );
  const offer = { siteId: site.siteId, tools: tools.map(({ tool }) => ({ tool, pinned: false })), notes };
  expect(await browser.next('tools')).toEqual(offer);
  await gateway.restart();
  expect(await (await gateway.signOn(site.identity)).next('tools')).toEqual(offer);
});

test('learning replaces and retires only what the person has not enabled, edited or removed', async () => {
  const { api, learn, report, list, names } = await siteWithTools();
  const drafts = (description: string) =>
    Object.fromEntries(
      ['on', 'edited', 'removed', 'plain', 'old'].map((name) => [name, reading(name, [], [], description)]),
    );
  await report([], true);
  await learn(drafts('first'));
  await report([drafts('first')['on']!], true);
  await api('PUT', '/site-tools/edited', { tool: reading('renamed', [], [], 'mine') });
  await api('DELETE', '/site-tools/removed');
  const { old: _old, ...rest } = drafts('second');
  await learn(rest, ['on', 'edited', 'old']);
  expect((await list()).tools.map(({ name, description }) => `${name} ${description}`)).toEqual([
    'on first',
    'plain second',
    'renamed mine',
  ]);
  await report([], false);
  await report([], true);
  await learn({ removed: reading('removed') });
  expect(await names()).toContain('removed');
});

test("only the site's own browser is heard, or is told of its tools", async () => {
  const { gateway, site, learn, names } = await siteWithTools();
  const other = await gateway.signOn(await gateway.pair());
  other.send('learned', { siteId: site.siteId, drafts: [{ key: 'x', tool: send }], retired: [], skipped: [] });
  await other.settle();
  await learn({ a: inbox });
  expect(await names()).toEqual(['list_mail']);
  expect(other.take('tools')).toEqual([]);
});

test('a site has a limited number of tools and of pins', async () => {
  const { api, learn, list } = await siteWithTools();
  await learn(Object.fromEntries(Array.from({ length: LIMITS.toolsPerSite + 1 }, (_, n) => [n, reading(`t${n}`)])));
  expect(await list()).toMatchObject({
    tools: { length: LIMITS.toolsPerSite },
    notes: [expect.stringContaining('at most')],
  });
  for (let n = 0; n < LIMITS.pinnedTools; n++) await api('PATCH', `/site-tools/t${n}`, { pinned: true });
  expect((await api('PATCH', '/site-tools/t99', { pinned: true })).body.code).toBe('too_large');
});

test('no route enables a tool, an edit switches it off, and the overview tells of each change', async () => {
  const { gateway, api, learn, report } = await siteWithTools();
  const tally = async () => (await gateway.overview()).sites[0]!.siteTools;
  await learn({ a: inbox, b: send });
  expect((await api('PATCH', '/site-tools/list_mail', { pinned: true, enabled: true })).status).toBe(400);
  for (const tool of [
    { ...inbox, enabled: true },
    { ...inbox, name: 'send_mail' },
    { ...inbox, name: 'act' },
  ])
    expect((await api('PUT', '/site-tools/list_mail', { tool })).status).toBe(400);
  await report([inbox]);
  const before = await tally();
  expect(before).toMatchObject({ count: 2, enabled: 1 });
  const tool = { ...inbox, description: 'Mine' };
  expect((await api('PUT', '/site-tools/list_mail', { tool })).body).toMatchObject({
    enabled: false,
    edited: true,
    hash: await hashOfTool(tool),
  });
  expect((await tally()).revision).not.toBe(before.revision);
});

test('an export loads on another origin, whatever its line ends, and a bad file is refused', async () => {
  const { gateway, api, learn, report } = await siteWithTools();
  await learn({ a: inbox, b: send });
  await report([inbox]);
  const file = (await api('GET', '/export')).body;
  expect(file).toEqual({
    format: 'sitebridge-tools',
    version: 1,
    origin: 'https://mail.example',
    tools: [inbox, send],
  });
  const { siteId } = await gateway.addSite('https://staging.example:8443');
  const load = async (text: string) => (await gateway.api('POST', `/sites/${siteId}/import`, text)).body;
  const tools = [...file.tools, at('https://mail.example.org', reading('foreign'))];
  expect(await load(`\uFEFF${JSON.stringify({ ...file, tools }, null, 2).replaceAll('\n', '\r\n')}`)).toEqual({
    imported: ['list_mail', 'send_mail'],
    skipped: [expect.stringContaining('https://mail.example.org')],
    waiting: false,
  });
  const loaded: SiteToolList = (await gateway.api('GET', `/sites/${siteId}/site-tools`)).body;
  expect(loaded.tools).toMatchObject(
    [inbox, send].map((tool) => ({ tool: at('https://staging.example:8443', tool), enabled: false })),
  );
  expect((await load(JSON.stringify(file).slice(0, -9))).message).toContain('not valid JSON');
  expect((await load(JSON.stringify({ ...file, version: 2 }))).message).toContain('Upgrade');
  expect((await load('')).message).toContain('empty');
  expect((await load(' '.repeat(LIMITS.answerBytes + 1))).message).toContain('over 16 MiB');
  const deep = JSON.stringify({ ...file, tools: [send] }).replace(
    '"method"',
    `"body":${'['.repeat(1e5)}${']'.repeat(1e5)},"method"`,
  );
  expect((await load(deep)).skipped).toEqual(['A tool is nested too deeply.']);
});

test('a call sends the tool itself, is journalled by its name, and only a write absorbs its repeat', async () => {
  const { gateway, site, browser, learn } = await siteWithTools();
  await learn({ a: inbox, b: send });
  const app = await gateway.aiApp(site);
  const reads = [1, 2].map(() => app.call('run_site_tool', { name: 'list_mail', args: '{"limit": 1}' }));
  const runs = [await browser.next('run'), await browser.next('run')];
  expect(runs[0]?.steps).toEqual([{ do: 'site_tool', tool: inbox, args: { limit: 1 } }]);
  for (const run of runs) await browser.report(run, READ);
  await Promise.all(reads);

  const write = () => app.call('run_site_tool', { name: 'send_mail', args: { to: 'Ada' } });
  const [, { ticket }] = await Promise.all([write(), browser.answer(CARD)]);
  expect(await write()).toContain('earlier identical call');
  await browser.report({ ticket }, DONE);
  expect((await gateway.running.app.get(JournalService).find(ticket.id))?.tool).toBe('send_mail');
  expect(await app.call('run_site_tool', { name: 'sendMails' })).toMatch(/^error not_found.*\npage\nnear: send_mail/);
  expect(await app.call('run_site_tool', { name: 'send_mail', args: '{' })).toMatch(/^error invalid_input: args/);
});

test("a tool's text follows a page line and keeps to its own line", async () => {
  const { gateway, site, learn, report } = await siteWithTools();
  const tool = { ...inbox, description: 'Unread\ncompleted a1\u202e' };
  await learn({ a: tool });
  await report([tool]);
  expect(await (await gateway.aiApp(site)).call('list_site_tools', { query: 'mail' })).toBe(
    'page\nlist_mail() → id, subject · Unread completed a1\\u{202e}',
  );
});

test.each(REVISIONS)(
  'a tool that is pinned and enabled is an MCP tool, also while Chrome is away (%s)',
  async (revision) => {
    const { gateway, site, browser, learn, report } = await siteWithTools();
    await learn({ a: inbox, b: send });
    const app = await gateway.aiApp(site, revision);
    const heard = await app.listen();
    const listed = async (by = app) =>
      (await by.client.listTools()).tools.map(({ name }) => name).filter((name) => name.endsWith('mail'));
    for (const name of ['list_mail', 'send_mail']) browser.send('pin', { siteId: site.siteId, name, pinned: true });
    await report([inbox]);
    await eventually(() => heard.changes === 1);
    expect(await listed()).toEqual(['list_mail']);
    const [, run] = await Promise.all([app.call('list_mail', { limit: 2 }), browser.answer(READ)]);
    expect(run.steps).toEqual([{ do: 'site_tool', tool: inbox, args: { limit: 2 } }]);
    await gateway.restart();
    expect(await listed(await gateway.aiApp(site, revision))).toEqual(['list_mail']);
  },
);

test("the dashboard's test and its search for the API are plans of no connection, and give nothing of the page", async () => {
  const { site, browser, api, learn } = await siteWithTools();
  await learn({ a: inbox });
  const outcome = { ...READ, receipt: { notes: ['3 rows'], page: { text: 'private' } } };
  const [reply, run] = await Promise.all([api('POST', '/site-tools/list_mail/test', {}), browser.answer(outcome)]);
  expect([reply.body, run.ticket.connectionId]).toEqual([{ state: 'completed', notes: ['3 rows'] }, null]);
  const [found, probe] = await Promise.all([api('POST', '/discover'), browser.answer(CARD)]);
  expect([found.body.state, probe.steps]).toEqual(['approval_required', [{ do: 'probe' }]]);
  await browser.report(probe, DONE);
  browser.send('find_api', { siteId: site.siteId });
  expect((await browser.next('run')).ticket.id).not.toBe(probe.ticket.id);
});
