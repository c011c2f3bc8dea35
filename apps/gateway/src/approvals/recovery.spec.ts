import { LIMITS } from '@sitebridge/protocol';
import { SIGN_ON_WAIT_MS } from '../relay/relay.service';
import { CARD, DONE, RUNNING } from '../testing/scripted-browser';
import { TestGateway } from '../testing/test-gateway';
import { AWAY_MS } from './action-tracker';

const SEND = { target: 'button "Send"' };

async function withCard() {
  const gateway = await TestGateway.start();
  const site = await gateway.readySite();
  const ai = await gateway.aiApp(site);
  const card = { ...CARD, expiresAt: gateway.clock.now + LIMITS.cardMs };
  const [, { ticket }] = await Promise.all([ai.call('click', SEND), site.browser.answer(card)]);
  return { gateway, site, ai, ticket, card };
}

test('a restarted gateway picks up a card, so a repeated call is not sent twice', async () => {
  const { gateway, site, ticket, card } = await withCard();
  await gateway.restart();
  const repeat = (await gateway.aiApp(site)).call('click', SEND);
  await gateway.clock.waiting(SIGN_ON_WAIT_MS);
  const browser = await gateway.signOn(site.identity, [{ ticket, ...card }]);
  expect(await repeat).toMatch(`approval_required ${ticket.id}`);
  expect(browser.take('run')).toEqual([]);
  expect((await gateway.overview()).sites[0]?.waitingCards).toBe(1);
});

test('a receipt that was never delivered survives a restart of the gateway', async () => {
  const { gateway, site, ticket } = await withCard();
  await site.browser.report({ ticket }, DONE);
  await gateway.restart();
  const status = (await gateway.aiApp(site)).call('action_status', { id: ticket.id });
  await gateway.clock.waiting(SIGN_ON_WAIT_MS);
  const browser = await gateway.signOn(site.identity, [{ ticket, ...DONE }]);
  expect(await status).toBe(`completed ${ticket.id}\nchanges\n+ Message sent`);
  expect(await browser.next('forget')).toEqual({ id: ticket.id });
});

test.each([
  ['Chrome', CARD, /^error expired \w+\ncard_ended: Chrome was restarted/],
  ['Chrome', RUNNING, /^error unknown \w+\noutcome_lost/],
  ['both', CARD, /^error expired \w+\ncard_ended: Chrome was restarted/],
  ['both', RUNNING, /^error unknown \w+\noutcome_lost/],
])('a restart of %s ends an action that the browser no longer holds (%#)', async (restarted, last, ending) => {
  const { gateway, site, ticket } = await withCard();
  await site.browser.report({ ticket }, last);
  if (restarted === 'both') await gateway.restart();
  await gateway.signOn(site.identity);
  expect(await (await gateway.aiApp(site)).call('action_status', { id: ticket.id })).toMatch(ending);
});

test('when the socket drops, a read fails at once and a change is unknown until a sync corrects it', async () => {
  const gateway = await TestGateway.start();
  const site = await gateway.readySite();
  const ai = await gateway.aiApp(site);
  const change = ai.call('click', SEND);
  const { ticket } = await site.browser.next('run');
  const read = ai.call('read_page');
  await site.browser.next('run');
  await site.browser.hangUp();
  expect(await read).toMatch(/^error browser_offline/);
  gateway.clock.advance(AWAY_MS);
  expect(await change).toMatch(`error unknown ${ticket.id}\noutcome_lost`);

  const browser = await gateway.signOn(site.identity, [{ ticket, ...DONE }]);
  expect(await ai.call('action_status', { id: ticket.id })).toMatch(/^completed/);
  expect(browser.take('run')).toEqual([]);
});

test('a card outlasts an absent browser until it would have expired', async () => {
  const { gateway, site, ai, ticket } = await withCard();
  await site.browser.hangUp();
  await gateway.clock.waiting(LIMITS.cardMs);
  const statusAfter = async (ms: number): Promise<string> => {
    const status = ai.call('action_status', { id: ticket.id });
    await gateway.clock.waiting(SIGN_ON_WAIT_MS);
    gateway.clock.advance(ms);
    return status;
  };
  expect(await statusAfter(LIMITS.cardMs - 1)).toMatch(/^approval_required/);
  expect(await statusAfter(SIGN_ON_WAIT_MS)).toMatch(/^error unknown/);
});

test('an ending whose forget was lost is forgotten at the next sync, and not given out again', async () => {
  const { gateway, site, ai, ticket } = await withCard();
  await site.browser.report({ ticket }, DONE);
  await ai.call('action_status', { id: ticket.id });
  await site.browser.next('forget');
  const browser = await gateway.signOn(site.identity, [{ ticket, ...DONE }]);
  expect(await browser.next('forget')).toEqual({ id: ticket.id });
  const [result] = await Promise.all([ai.call('click', SEND), browser.answer(CARD)]);
  expect(result).not.toContain(ticket.id);
});

test('removing a browser ends its cards', async () => {
  const { gateway, site, ai, ticket } = await withCard();
  await gateway.api('DELETE', `/browsers/${site.identity.browserId}`);
  expect(await ai.call('action_status', { id: ticket.id })).toMatch(/^error expired \w+\ncard_ended: .*unpaired/);
});
