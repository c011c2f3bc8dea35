import { LIMITS } from '@sitebridge/protocol';
import { INSTRUCTIONS, TOOLS } from '@sitebridge/tools';
import { REVISIONS } from '../testing/ai-app';
import { CARD, DONE, READ, RUNNING } from '../testing/scripted-browser';
import { TestGateway } from '../testing/test-gateway';

const SEND = { target: 'button "Send"' };

describe.each(REVISIONS)('a client of revision %s', (revision) => {
  test('sees the tools before the site is ready, but cannot call them', async () => {
    const gateway = await TestGateway.start();
    const ai = await gateway.aiApp(await gateway.addSite(), revision);
    expect(ai.client.getInstructions()).toBe(INSTRUCTIONS);
    const core = TOOLS.filter(({ toolset }) => toolset === 'core');
    expect((await ai.client.listTools()).tools).toEqual(core.map(({ definition }) => definition));
    expect(await ai.call('read_page')).toMatch(/^error access_denied: .*Create MCP/);
  });

  test('reads a page through the browser, under its own clipped name', async () => {
    const gateway = await TestGateway.start();
    const site = await gateway.readySite();
    const ai = await gateway.aiApp(site, revision, 'n'.repeat(200));
    const [text, run] = await Promise.all([ai.call('read_page', { find: 'Send' }), site.browser.answer(READ)]);
    expect(text).toBe('page "Inbox" https://mail.example/\nbutton "Send" e1');
    expect(run.steps).toEqual([{ do: 'read', find: 'Send' }]);
    expect(run.client).toHaveLength(LIMITS.nameChars);
    expect((await gateway.overview()).connections[0]?.lastUse).toEqual({ at: gateway.clock.now, client: run.client });
  });

  test('gets the receipt of an approved click in the same call', async () => {
    const gateway = await TestGateway.start(20);
    const site = await gateway.readySite();
    const result = (await gateway.aiApp(site, revision, '')).call('click', SEND);
    const run = await site.browser.answer(CARD);
    await site.browser.report(run, RUNNING);
    await site.browser.report(run, DONE);
    expect(await result).toBe(`completed ${run.ticket.id}\nchanges\n+ Message sent`);
    expect(run).not.toHaveProperty('client');
    expect(await site.browser.next('forget')).toEqual({ id: run.ticket.id });
  });

  test('gets a protocol error for an unknown tool, and a result for bad input', async () => {
    const gateway = await TestGateway.start();
    const ai = await gateway.aiApp(await gateway.readySite(), revision);
    await expect(ai.call('format_disk')).rejects.toMatchObject({ code: -32602 });
    expect(await ai.call('click', { target: 7 })).toMatch(/^error invalid_input: target/);
  });

  test('that cancelled a change gets its ending by sending it again', async () => {
    const gateway = await TestGateway.start(20);
    const site = await gateway.readySite();
    const ai = await gateway.aiApp(site, revision);
    const cancel = new AbortController();
    const first = expect(ai.call('click', SEND, cancel.signal)).rejects.toThrow();
    const run = await site.browser.answer(CARD);
    cancel.abort();
    await first;
    await gateway.clock.waiting(LIMITS.callMs, 0);
    await site.browser.report(run, DONE);
    expect(await ai.call('click', SEND)).toMatch(new RegExp(`^completed ${run.ticket.id}\nThis is the earlier`));
    expect(site.browser.take('run')).toEqual([]);
  });

  test('is told when the gateway stops in mid-call', async () => {
    const gateway = await TestGateway.start(20);
    const site = await gateway.readySite();
    const result = (await gateway.aiApp(site, revision)).call('click', SEND);
    await site.browser.answer(CARD);
    await gateway.running.close();
    expect(await result).toMatch(/^error gateway_offline/);
  });

  test.each(['connections', 'sites'] as const)('is cut off in mid-call when one of its %s is removed', async (kind) => {
    const gateway = await TestGateway.start(20);
    const site = await gateway.readySite();
    const ai = await gateway.aiApp(site, revision);
    const result = ai.call('click', SEND);
    const run = await site.browser.answer(CARD);
    await gateway.api('DELETE', `/${kind}/${kind === 'sites' ? site.siteId : site.connectionId}`);
    expect(await result).toMatch(/^error access_denied: The person removed/);
    await expect(ai.call('read_page')).rejects.toThrow();
    expect(gateway.folder.connections()).toEqual([]);

    await site.browser.report(run, { ...CARD, state: 'expired' });
    expect(await site.browser.next('forget')).toEqual({ id: run.ticket.id });
    const offered = site.browser.take('sites').at(-1)!.sites;
    expect(offered.map(({ connections }) => connections)).toEqual(kind === 'sites' ? [] : [[]]);
  });
});
