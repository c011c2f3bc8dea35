import type { Page } from '@playwright/test';
import type { Chrome } from '../support/chrome';
import { expect, test } from './fixtures';

/** Enough to have filled every buffer. */
const WARM = 2_000;
const ALL = 10_000;
/** Keeping as little as 64 bytes of each later request would go over this. */
const HEAP_MARGIN_BYTES = 500_000;
/** Ids and counts gain a digit. */
const STORAGE_MARGIN = 1.05;

const PAGE = `<h1>Stock</h1><script>
  async function ask(item) {
    const response = await fetch((item % 10 ? '/stock?item=' : '/supplier?item=') + item, { cache: 'no-store' });
    await response.text();
    if (!response.ok) console.error('No supplier for item', 100000 + item);
    else if (item % 5 === 1) console.log('Checked item ' + item);
  }
  async function flood(next, last) {
    const work = async () => { while (next <= last) await ask(next++); };
    await Promise.all(Array.from({ length: 6 }, work));
  }
  throw new Error('The ledger did not open');
</script>`;

/** Playwright gives a worker no session of its own, so this one is nested in the browser's. */
async function liveHeapOfWorker(chrome: Chrome) {
  const cdp = await chrome.context.browser()!.newBrowserCDPSession();
  const { targetInfos } = await cdp.send('Target.getTargets', { filter: [{ type: 'service_worker' }] });
  const { targetId } = targetInfos.find(({ url }) => url.includes(chrome.extensionId))!;
  const { sessionId } = await cdp.send('Target.attachToTarget', { targetId, flatten: false });
  const send = (id: number, method: string) =>
    new Promise<any>((done, fail) => {
      cdp.on('Target.receivedMessageFromTarget', ({ message }) => {
        const answer = JSON.parse(message);
        if (answer.id === id) (answer.error ? fail : done)(answer.error ?? answer.result);
      });
      cdp.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) }).catch(fail);
    });
  await send(1, 'HeapProfiler.collectGarbage');
  const { usedSize } = await send(2, 'Runtime.getHeapUsage');
  await cdp.detach();
  return usedSize as number;
}

/** Sends the requests, and measures once the worker has heard and saved them all. */
async function memoryAfter(chrome: Chrome, tab: Page, first: number, last: number) {
  const marker = `Sent up to ${last}`;
  await tab.evaluate(`flood(${first}, ${last}).then(() => console.log('${marker}'))`);
  const worker = await chrome.worker();
  const isSaved = `chrome.storage.session.get(null).then((all) => JSON.stringify(all).includes('${marker}'))`;
  await expect.poll(() => worker.evaluate(isSaved)).toBe(true);
  const storage = await worker.evaluate<number>('chrome.storage.session.getBytesInUse()');
  return { heap: await liveHeapOfWorker(chrome), storage };
}

test('10,000 requests leave memory flat, and an early error in the record', async ({ ai, chrome, site }) => {
  test.setTimeout(240_000);
  site.route('/stock', (response) => response.writeHead(200, { 'content-type': 'application/json' }).end('{"left":4}'));
  site.route('/supplier', (response) => response.writeHead(503).end('Busy'));
  await site.show(PAGE);

  const warm = await memoryAfter(chrome, site.tab, 1, WARM);
  const flooded = await memoryAfter(chrome, site.tab, WARM + 1, ALL);
  console.log(`Bytes after ${WARM} requests: ${JSON.stringify(warm)}; after ${ALL}: ${JSON.stringify(flooded)}`);
  expect(site.requests).toHaveLength(ALL);
  expect(flooded.heap).toBeLessThan(warm.heap + HEAP_MARGIN_BYTES);
  expect(flooded.storage).toBeLessThan(warm.storage * STORAGE_MARGIN);

  const errors = await ai.call('get_last_error');
  expect(errors).toContain('The ledger did not open');
  expect(errors).toMatch(new RegExp(`/supplier\\S* 503.*${ALL / 10} times`));
  expect(errors).toMatch(new RegExp(`No supplier for item.*${ALL / 10} times`));

  const list = await ai.call('list_network_requests');
  const [shown, kept, dropped] = /last (\d+) of (\d+) requests[^]*?(\d+) older/.exec(list)!.slice(1).map(Number);
  expect(list.match(/^r\d+ /gm)).toHaveLength(shown!);
  expect(list).toContain(`/supplier?item=${ALL} 503`);
  expect(kept).toBeLessThan(WARM);
  // The page itself is one more, and its icon may be another.
  expect([ALL + 1, ALL + 2]).toContain(kept! + dropped!);
  expect(await ai.call('get_network_detail', { id: 'r5' })).toContain('not_found');
});
