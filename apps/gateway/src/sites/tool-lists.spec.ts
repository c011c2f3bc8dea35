import { TOOLS } from '@sitebridge/tools';
import { REVISIONS, type AiApp } from '../testing/ai-app';
import { eventually } from '../testing/eventually';
import { READ } from '../testing/scripted-browser';
import { TestGateway, type ReadySite } from '../testing/test-gateway';

const ALL = TOOLS.map(({ name }) => name);
const CORE = TOOLS.filter(({ toolset }) => toolset === 'core').map(({ name }) => name);

async function namesFor({ client }: AiApp): Promise<string[]> {
  return (await client.listTools()).tools.map(({ name }) => name);
}

describe.each(REVISIONS)('a client of revision %s', (revision) => {
  test('has the developer tools only while its own site has them on, and hears of each change', async () => {
    const gateway = await TestGateway.start();
    const [site, other] = [await gateway.readySite(), await gateway.readySite('shop.example')];
    const connectionId = await gateway.addConnection(site.siteId, other.siteId);
    const ai = await gateway.aiApp({ ...site, connectionId }, revision);
    const bystander = await gateway.aiApp({ ...other, connectionId }, revision);
    const [heard, overheard] = [await ai.listen(), await bystander.listen()];
    expect(ai.client.getServerCapabilities()?.tools).toEqual({ listChanged: true });

    await site.browser.switchDevtools(site.siteId);
    await eventually(() => heard.changes === 1);
    expect([await namesFor(ai), await namesFor(bystander)]).toEqual([ALL, CORE]);
    const [, run] = await Promise.all([ai.call('get_last_error'), site.browser.answer(READ)]);
    expect(run.steps).toMatchObject([{ do: 'errors' }]);
    expect(await bystander.call('get_last_error')).toMatch(/^error access_denied/);

    await gateway.api('PATCH', `/sites/${site.siteId}`, { name: 'Renamed' });
    await site.browser.switchDevtools(site.siteId, false);
    await eventually(() => heard.changes >= 2);
    expect(await namesFor(ai)).toEqual(CORE);
    expect(await ai.call('get_last_error')).toMatch(/^error access_denied: .*"Developer tools" on, in the side panel/);
    expect([heard.changes, overheard.changes]).toEqual([2, 0]);
    expect([...site.browser.take('run'), ...other.browser.take('run')]).toEqual([]);
  });
});

test("a site's toolsets outlast its browser's absence and the gateway's restart", async () => {
  const gateway = await TestGateway.start();
  const site = await gateway.readySite();
  await site.browser.switchDevtools(site.siteId);
  await site.browser.hangUp();
  await gateway.restart();
  const ai = await gateway.aiApp(site);
  expect(await namesFor(ai)).toEqual(ALL);
  expect((await gateway.overview()).sites).toMatchObject([{ presence: null, toolsets: ['devtools'] }]);

  await (await gateway.signOn(site.identity)).allow(site.siteId);
  expect(await namesFor(ai)).toEqual(CORE);
});

test.each<[string, (gateway: TestGateway, site: ReadySite) => Promise<unknown>]>([
  ['revoked', (_, { browser }) => browser.allow()],
  ['unpaired', (gateway, { identity }) => gateway.api('DELETE', `/browsers/${identity.browserId}`)],
])("a site's toolsets are forgotten once it is %s", async (_, end) => {
  const gateway = await TestGateway.start();
  const site = await gateway.readySite();
  await site.browser.switchDevtools(site.siteId);
  const ai = await gateway.aiApp(site);
  const heard = await ai.listen();
  await end(gateway, site);
  await eventually(() => heard.changes === 1);
  expect(await namesFor(ai)).toEqual(CORE);

  await (await gateway.signOn(await gateway.pair())).allow(site.siteId);
  expect(await namesFor(ai)).toEqual(CORE);
});

test("a browser cannot switch on the tools of another browser's site", async () => {
  const gateway = await TestGateway.start();
  const site = await gateway.readySite();
  await (await gateway.signOn(await gateway.pair())).switchDevtools(site.siteId);
  expect(await namesFor(await gateway.aiApp(site))).toEqual(CORE);
});
