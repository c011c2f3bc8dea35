import { join } from 'node:path';
import { Chrome } from '../support/chrome';
import { expect, Person, test } from '../support/fixtures';

test('two Chrome profiles and three AI apps share a gateway, each within its own scope', async ({
  ai,
  site,
  person,
  scratch,
  gateway,
  serve,
  share,
  connect,
  panel,
}) => {
  const second = new Chrome(join(scratch, 'second-profile'));
  await second.start();
  try {
    await second.pair(gateway);
    const shop = await serve('shop.test');
    shop.page('/', `<button onclick="report('shop')">Send</button>`);
    const shopAi = await connect(await share({ url: shop.origin, name: 'Shop' }, second), 'stdio');
    const { id: connectionId } = await gateway.api('POST', '/connections', { name: 'Second app', siteIds: [site.id] });
    const otherAi = await connect({ id: site.id, connectionId });
    await site.show(`<button onclick="report('app')">Send</button>`);
    await expect(panel.getByText('Shop', { exact: true })).toHaveCount(0);

    const send = { target: 'button "Send"' };
    const [first, other, shopping] = [ai.call('click', send), otherAi.call('click', send), shopAi.call('click', send)];
    await expect(person.cards).toHaveCount(2);
    expect(await new Person(second).approve(shopping)).toMatch(/^completed/);
    expect([shop.reports, site.reports]).toEqual([['shop'], []]);
    await person.cards.filter({ hasText: 'Second app' }).getByRole('button', { name: 'Decline' }).click();
    expect(await other).toMatch(/^declined/);
    await expect(person.cards).toHaveCount(1);
    expect(await person.approve(first)).toMatch(/^completed/);
    expect([shop.reports, site.reports]).toEqual([['shop'], ['app']]);
  } finally {
    await second.stop();
  }
});
