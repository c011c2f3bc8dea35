import { readdirSync, readFileSync } from 'node:fs';
import { LIMITS } from '@sitebridge/protocol';
import { JournalService } from '../journal/journal.service';
import { CARD, DONE, READ, RUNNING } from '../testing/scripted-browser';
import { TestGateway } from '../testing/test-gateway';

const SEND = { target: 'button "Send"' };

test('three racing calls are one action, and a fourth after its ending is a new one', async () => {
  const gateway = await TestGateway.start(20);
  const site = await gateway.readySite();
  const apps = [await gateway.aiApp(site), await gateway.aiApp(site), await gateway.aiApp(site, '2026-07-28')];
  const calls = Promise.all(apps.map((ai) => ai.call('click', SEND)));
  await gateway.clock.waiting(LIMITS.callMs, 3);
  const run = await site.browser.answer(DONE);
  const results = await calls;
  expect(results.map((text) => text.split('\n')[0])).toEqual(Array(3).fill(`completed ${run.ticket.id}`));
  expect(results.filter((text) => text.includes('earlier identical call'))).toHaveLength(2);
  expect(site.browser.take('run')).toEqual([]);

  const [, next] = await Promise.all([apps[0]!.call('click', SEND), site.browser.answer(DONE)]);
  expect(next.ticket.id).not.toBe(run.ticket.id);
});

test('a call waits for a card only so long, and action_status gets the later receipt', async () => {
  const gateway = await TestGateway.start(20);
  const site = await gateway.readySite();
  const ai = await gateway.aiApp(site);
  const call = ai.call('click', SEND);
  const run = await site.browser.answer(CARD);
  gateway.clock.advance(15_000);
  await site.browser.report(run, { ...CARD, expiresAt: gateway.clock.now + LIMITS.cardMs });
  gateway.clock.advance(5_000);
  expect(await call).toMatch(`approval_required ${run.ticket.id}`);

  const status = ai.call('action_status', { id: run.ticket.id, wait_seconds: 7 });
  await gateway.clock.waiting(7_000);
  await site.browser.report(run, DONE);
  expect(await status).toBe(`completed ${run.ticket.id}\nchanges\n+ Message sent`);
  expect(await site.browser.next('forget')).toEqual({ id: run.ticket.id });
});

test('an approved action that takes too long is answered as running', async () => {
  const gateway = await TestGateway.start(20);
  const site = await gateway.readySite();
  const call = (await gateway.aiApp(site)).call('click', SEND);
  await site.browser.report(await site.browser.answer(CARD), RUNNING);
  gateway.clock.advance(LIMITS.callMs);
  expect(await call).toMatch(/^running a\d{12}\n/);
});

test('equal reads run apart, unless one waits on a card', async () => {
  const gateway = await TestGateway.start();
  const site = await gateway.readySite();
  const ai = await gateway.aiApp(site);
  const reads = Promise.all([ai.call('read_page'), ai.call('read_page')]);
  const runs = [await site.browser.next('run'), await site.browser.next('run')];
  for (const run of runs) await site.browser.report(run, READ);
  await reads;
  expect(await ai.call('action_status', { id: runs[0]!.ticket.id })).toMatch(/^error not_found/);

  const [, { ticket }] = await Promise.all([ai.call('read_page'), site.browser.answer(CARD)]);
  expect(await ai.call('read_page')).toMatch(`approval_required ${ticket.id}`);
});

test("an action is invisible to another connection, and from its connection's other site", async () => {
  const gateway = await TestGateway.start();
  const [mail, shop] = [await gateway.readySite(), await gateway.readySite('shop.example')];
  const connectionId = await gateway.addConnection(mail.siteId, shop.siteId);
  const ai = await gateway.aiApp({ ...mail, connectionId });
  const [, { ticket }] = await Promise.all([ai.call('click', SEND), mail.browser.answer(CARD)]);
  const missing = await ai.call('action_status', { id: 'a0' });
  const other = await gateway.aiApp(mail);
  for (const stranger of [other, await gateway.aiApp({ ...shop, connectionId })]) {
    expect(await stranger.call('action_status', { id: ticket.id })).toBe(missing);
  }
  const [, own] = await Promise.all([other.call('click', SEND), mail.browser.answer(CARD)]);
  expect(own.ticket.id).not.toBe(ticket.id);
});

test('an old receipt leaves only its state, and no value ever reaches the disk', async () => {
  const gateway = await TestGateway.start();
  const site = await gateway.readySite();
  const ai = await gateway.aiApp(site);
  const fill = ai.call('fill_field', { target: 'e1', value: 'private-word' });
  const [, { ticket }] = await Promise.all([fill, site.browser.answer(DONE)]);
  const startedAt = gateway.clock.now;
  await site.browser.hangUp();
  gateway.clock.advance(LIMITS.receiptMs + 60_000);
  await gateway.signOn(site.identity);
  expect(await ai.call('action_status', { id: ticket.id })).toMatch(/^completed \w+\nIts receipt is no longer kept/);
  expect(await gateway.running.app.get(JournalService).find(ticket.id)).toMatchObject({
    at: startedAt,
    siteId: site.siteId,
    connectionId: site.connectionId,
    client: 'Test app',
    tool: 'fill_field',
    decision: 'approved',
  });

  const files = readdirSync(gateway.folder.path, { withFileTypes: true }).filter((entry) => entry.isFile());
  const disk = files.map(({ name }) => readFileSync(gateway.folder.file(name), 'latin1')).join();
  expect(disk).toContain(ticket.id);
  expect(disk).not.toMatch(new RegExp(`private-word|Message sent|${ticket.key}`));
});
