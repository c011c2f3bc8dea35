import { record, type Stage } from '../fixtures';
import { untilIdle } from '../measure';
import { DEBUGGED, WATCH_STATES, type Debugged } from '../pages/debugged';
import { leave } from '../pages/serve';
import { inTurns } from '../rounds';
import { expectWords } from '../rows/jobs';
import { setWatch, test } from './fixtures';

/** By the page's own clock, to the end of its load event, by when its bundle has run. */
async function loadTime(page: Debugged, { url, ours: [{ tab }] }: Stage) {
  await tab.bringToFront();
  await untilIdle(tab);
  await page.open(tab, url);
  const ms = await tab.evaluate(() => performance.getEntriesByType('navigation')[0]!.duration);
  await untilIdle(tab);
  await leave(tab, url);
  return ms;
}

for (const page of DEBUGGED) {
  test(`cost of the watch to a load of ${page.name}`, async ({ stage }) => {
    const [off, on] = [await stage(page), await stage(page)];
    await setWatch(on, true);
    const times = await inTurns([off, on], (staged) => loadTime(page, staged), 'thorough');
    expectWords((await on.ours[0].send(['list_network_requests'])).text, page.path);
    for (const [index, values] of times.entries())
      await record({ series: `${page.name}: ${WATCH_STATES[index]}`, values });
  });
}
