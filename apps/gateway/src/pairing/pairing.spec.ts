import { LIMITS } from '@sitebridge/protocol';
import { TestGateway } from '../testing/test-gateway';
import { PairingService } from './pairing.service';

async function newCode(gateway: TestGateway): Promise<string> {
  return (await gateway.api('POST', '/pairing-codes')).body.code;
}

/** `paired`, or the refusal's message. */
async function type(gateway: TestGateway, code: string): Promise<string> {
  const browser = await gateway.dial();
  browser.send('pair', { code, name: 'Chrome' });
  await browser.closed;
  return browser.take('paired').length ? 'paired' : (await browser.next('refused')).message;
}

test('a code pairs one of three browsers that race for it, however it is spaced', async () => {
  const gateway = await TestGateway.start();
  const code = await newCode(gateway);
  expect(code).toMatch(/^\d{8}$/);
  const typed = ` ${code.slice(0, 4)} - ${code.slice(4)} `;
  const outcomes = await Promise.all([1, 2, 3].map(() => type(gateway, typed)));
  expect(outcomes.filter((outcome) => outcome === 'paired')).toHaveLength(1);
  expect((await gateway.overview()).browsers).toMatchObject([{ name: 'Chrome', managed: false, online: false }]);
});

test.each([
  [LIMITS.pairingTries - 1, /^paired/],
  [LIMITS.pairingTries, /Make a new one/],
])('after %i wrong tries the right code gives %s', async (tries, outcome) => {
  const gateway = await TestGateway.start();
  const code = await newCode(gateway);
  for (let done = 0; done < tries; done++) expect(await type(gateway, 'mistyped')).toMatch(/wrong/);
  expect(await type(gateway, code)).toMatch(outcome);
});

test('a code ends when it is replaced, and when its time is up', async () => {
  const gateway = await TestGateway.start();
  const [replaced, code] = [await newCode(gateway), await newCode(gateway)];
  expect(await type(gateway, replaced)).toMatch(/wrong/);
  gateway.clock.advance(LIMITS.pairingCodeMs);
  expect(await type(gateway, code)).toMatch(/expired/);
});

test("a managed browser's code leaves the person's code alone", async () => {
  const gateway = await TestGateway.start();
  const code = await newCode(gateway);
  const managed = gateway.running.app.get(PairingService).issueManagedCode();
  expect([await type(gateway, managed.code), await type(gateway, code)]).toEqual(['paired', 'paired']);
  const { browsers } = await gateway.overview();
  expect(browsers.filter((browser) => browser.managed).map(({ id }) => id)).toEqual([managed.browserId]);
});

test.each(['dashboard', 'panel'])('unpairing in the %s frees the site and voids the key', async (place) => {
  const gateway = await TestGateway.start();
  const { browser, identity } = await gateway.readySite();
  if (place === 'panel') browser.send('unpair', {});
  else await gateway.api('DELETE', `/browsers/${identity.browserId}`);
  await browser.closed;
  expect(browser.take('unpaired')).toHaveLength(1);
  expect(await gateway.overview()).toMatchObject({ browsers: [], sites: [{ browserId: null }] });

  const again = await gateway.dial();
  again.send('hello', { browserId: identity.browserId, nonce: '0'.repeat(32), version: '0.1.0' });
  expect((await again.next('refused')).code).toBe('access_denied');
});
