import { setTimeout } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { expect, test } from '../../e2e/support/fixtures';
import { startPeerBrowser } from '../contenders/peer-browser';
import { record } from '../fixtures';
import { untilIdle } from '../measure';
import { inTurns } from '../rounds';
import { BYSTANDERS, WORK_DONE, WORKLOADS } from './bystander';

/** From the AI app's last call to the first workload. */
const IDLE_MS = 5000;

async function timeIn(tab: Page, workload: () => unknown) {
  await tab.bringToFront();
  await untilIdle(tab);
  // The time runs to the next task, so that it holds whatever the work set off.
  const [ms, done] = await tab.evaluate<number[]>(`(async () => {
    const start = performance.now();
    const done = await (${workload.toString()})();
    await scheduler.yield();
    return [performance.now() - start, done];
  })()`);
  expect(done).toBe(WORK_DONE);
  return ms!;
}

test('cost to a page that no AI app is using', async ({ chrome, site, ai, serve, scratch }) => {
  const other = await serve('other.test');
  const plain = [await startPeerBrowser(scratch), await startPeerBrowser(scratch)];
  try {
    const tabs = [
      ...plain.map(({ tab }) => tab),
      await chrome.context.newPage(),
      await chrome.context.newPage(),
      site.tab,
    ];
    for (const [index, tab] of tabs.entries())
      await tab.goto(BYSTANDERS[index]!.includes('another') ? other.origin : site.origin);
    expect(await ai.call('read_page')).toContain('Home');
    await setTimeout(IDLE_MS);

    for (const [name, workload] of Object.entries(WORKLOADS)) {
      const times = await inTurns(tabs, (tab) => timeIn(tab, workload), 'thorough');
      for (const [index, values] of times.entries()) await record({ series: `${name}: ${BYSTANDERS[index]}`, values });
    }
  } finally {
    for (const { stop } of plain) await stop();
  }
});
