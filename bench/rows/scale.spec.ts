import { expect } from '@playwright/test';
import { record, test } from '../fixtures';
import { measure, type Turn } from '../measure';
import { COMPARED_SIZE, ordersPage, SCALING_SIZES } from '../pages/generated';
import { load } from '../pages/serve';
import { shownIn } from '../replies';
import { expectWords, navigate, toggle, withoutBatches, type Shown } from './jobs';

/** Finding a control means learning its ref. */
async function findOrder({ contender, timed }: Turn, order: number) {
  const reply = await timed.find(`Pick ${order}`);
  return shownIn(reply, { role: 'checkbox', name: `Pick ${order}` }, contender);
}

test('open and find on a huge page', async ({ stage, peers }) => {
  const page = ordersPage(COMPARED_SIZE);
  const { url, ours } = await stage(page);
  const contenders = [...ours, ...withoutBatches(peers)];
  await record({
    job: 'open',
    page: page.name,
    results: await measure(contenders, (turn) => navigate(turn, url, page)),
  });
  const results = await measure(contenders, (turn) => findOrder(turn, page.sought));
  await record({ job: 'find', page: page.name, results });
});

for (const size of SCALING_SIZES) {
  test(`scaling at ${size} elements`, async ({ stage }) => {
    const page = ordersPage(size);
    const { url, ours } = await stage(page);
    const [contender] = ours;
    const time = async (job: string, play: (turn: Turn) => Promise<unknown>) =>
      record({ job: `scaling ${job}`, page: page.name, results: await measure([contender], play) });

    await time('first read', async ({ tab, send }) => {
      await load(tab, url);
      expectWords((await send(['read_page'])).text, page.firstWords);
    });
    expect(await contender.tab.evaluate(() => document.querySelectorAll('tbody *').length)).toBe(size);
    let box!: Shown;
    await time('find', async (turn) => (box = await findOrder(turn, page.sought)));
    await time('click', (turn) => toggle(turn, box, `#order-${page.sought}`));
  });
}
