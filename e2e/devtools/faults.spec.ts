import { writeFile } from 'node:fs/promises';
import { installLibraries } from '../libraries/bundle';
import { FAULTS, MESSAGES, PLACE, pointsAt, type Fault } from '../libraries/faults';
import { BUILDS, goShopping, openShop, ORDER_FAILURE, press, shopRoutes } from '../libraries/shop';
import { expect, test } from './fixtures';

// In one worker, so that the libraries are installed once.
test.describe.configure({ mode: 'default' });
test.beforeAll(() => {
  test.setTimeout(300_000);
  installLibraries();
});

/** The line of a reply that holds `text`, with the indented lines under it. */
function entryOf(reply: string, text: string) {
  const entry = reply.split(/\n(?! )/).find((candidate) => candidate.includes(text));
  if (!entry) throw new Error(`Nothing holds "${text}" in:\n${reply}`);
  return entry;
}

/** Minified code has its place marked inside the line. */
function unmarked(code: string) {
  return code.replace('/*HERE*/', '');
}

for (const build of BUILDS) {
  test(`the tools locate each fault of a minified React shop, ${build}`, async ({ ai, site }) => {
    /** Of the places in `text`, one is the fault's, and get_script_source shows `code` there. */
    async function expectLocated(text: string, fault: Fault, code = fault.code) {
      const found = [...text.matchAll(PLACE)].find(([place]) => pointsAt(place, fault, build));
      expect.soft(found, `the place of ${fault.code} in:\n${text}`).toBeDefined();
      if (!found) return;
      const [, url, line, column = 1] = found;
      const source = await ai.call('get_script_source', { url, line: Number(line), column: Number(column), lines: 7 });
      expect.soft(unmarked(source)).toContain(code);
    }

    for (const [path, handler] of Object.entries(shopRoutes(build))) site.route(path, handler);
    await openShop(site.tab, site.origin);
    await goShopping(site.tab);

    await test.step('the thrown error and the rejection', async () => {
      await expect.poll(() => ai.call('get_last_error')).toContain('3 errors');
      const errors = ai.replies.at(-1)!;
      for (const name of ['thrown', 'rejected'] as const) {
        const entry = entryOf(errors, MESSAGES[name]);
        expect.soft(unmarked(entry)).toContain(FAULTS[name].code);
        await expectLocated(entry, FAULTS[name]);
      }
      expect(errors).not.toMatch(/Signed in as|Shipping is slow|\/api\/products/);
    });

    await test.step('the 500, past the API helper', async () => {
      const entry = entryOf(await ai.call('get_last_error', { find: '500', stack: true }), 'POST /api/orders 500');
      await expectLocated(entry, FAULTS.order);
      const id = /\br\d+\b/.exec(entry)![0];
      const failed = await ai.call('list_network_requests', { status: 'failed' });
      expect(failed.match(/^r\d+/gm)).toEqual([id]);
      expect(await ai.call('get_network_detail', { id, body: 'values' })).toContain(ORDER_FAILURE);
    });

    await test.step('the hot loop', async () => {
      await press(site.tab, 'Suggest');
      const active = await ai.call('coverage_snapshot');
      await press(site.tab, 'Stop suggesting');
      await expectLocated(active.match(PLACE)?.[0] ?? active, FAULTS.hot, '48271');
    });

    await test.step('the layout shift', async () => {
      // Not the total: Chrome leaves a shift out of CLS if the debugger's bar has just resized the page.
      const metrics = await ai.call('perf_metrics');
      const [shift = metrics, score] = /shift ([\d.]+) .*/.exec(metrics) ?? [];
      expect(Number(score), metrics).toBeGreaterThan(0.1);
      const query = /#([\w-]+)/.exec(shift)?.[1];
      expect(query, shift).toBe(FAULTS.shifted.code);
      await expectLocated(await ai.call('find_by_string', { query }), FAULTS.shifted);
    });

    expect(await ai.call('symbolic_hints')).toContain('React');
    await writeFile(test.info().outputPath('transcript.txt'), ai.replies.join('\n\n'));
  });
}
