import { expect } from '@playwright/test';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import type { ToolCall } from '../../e2e/apps/tasks/model';
import { PLACE } from '../../e2e/libraries/faults';
import { idOf } from '../../e2e/support/ai';
import { Person } from '../../e2e/support/fixtures';
import { textOf, type Contender } from '../contender';
import { LIST_TOOLS } from '../contenders/mcp-client';
import { record, tabsOf } from '../fixtures';
import { measure, type Turn } from '../measure';
import { DEBUGGED, shop } from '../pages/debugged';
import { either, expectWords } from '../rows/jobs';
import { setWatch, test } from './fixtures';

/** SiteBridge's default. */
const LISTED = 30;

for (const page of DEBUGGED) {
  test(`each developer tool on ${page.name}`, async ({ stage, debuggingPeers, bridge }) => {
    const staged = await stage(page);
    const ours = [...staged.ours, staged.fromShell];
    const peers = await debuggingPeers(true);
    const all = [...ours, ...peers];
    await setWatch(staged, true);
    await staged.flip('Run scripts');
    for (const tab of tabsOf(all)) await page.open(tab, staged.url).then(() => page.use(tab));

    const row = async (job: string, contenders: readonly Contender[], play: (turn: Turn) => Promise<unknown>) =>
      record({ job, page: page.name, results: await measure(contenders, play, 'brief') });
    const asking = (job: string, words: string, call: ToolCall, theirs?: ToolCall) =>
      row(job, theirs ? all : ours, async (turn) => expectWords(await either(turn, call, theirs), words));
    const untimed = textOf(staged.ours[0].send);

    const stacks = { types: ['error'], includeStackTraces: true };
    await asking('errors', page.message, ['get_last_error'], ['list_console_messages', stacks]);
    const [, url, line, column = 1] = [...(await untimed('find_by_string', { query: page.code })).matchAll(PLACE)][0]!;
    await asking('source', page.code, ['get_script_source', { url, line: Number(line), column: Number(column) }]);
    await asking('search', page.code, ['find_by_string', { query: page.code }]);
    await asking('coverage', 'ampled', ['coverage_snapshot', { duration_ms: 100 }]);
    await asking('hints', 'Chrome/', ['symbolic_hints']);

    const [path, answer] = page.request;
    const lineOf = (list: string) => list.split('\n').findLast((text) => text.includes(`${path} `)) ?? '';
    const id = /^r\d+/.exec(lineOf(await untimed('list_network_requests')))![0];
    const theirList = (await peers[0]?.send(['list_network_requests']))?.text ?? '';
    const reqid = Number(/reqid=(\d+)/.exec(lineOf(theirList))?.[1]);
    const pageIdx = Math.floor(theirList.split(`reqid=${reqid} `)[0]!.split('reqid=').slice(1).length / LISTED);
    await asking('requests', path, ['list_network_requests'], ['list_network_requests', { pageSize: LISTED, pageIdx }]);
    await asking('headers', 'application/json', ['get_network_detail', { id }], ['get_network_request', { reqid }]);
    await asking('body', answer, ['get_network_detail', { id, body: 'values' }], ['get_network_request', { reqid }]);
    await row('clear', ours, async (turn) => {
      await turn.tab.evaluate((address) => fetch(address).then((response) => response.text()), path);
      await either(turn, ['clear_network_requests']);
      expect(await untimed('list_network_requests')).not.toContain(path);
    });

    // Playwright sets a scheme of its own.
    for (const tab of tabsOf(all)) await tab.emulateMedia({ colorScheme: null });
    await row('emulate', all, async (turn) => {
      const isDark = () => turn.tab.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches);
      const scheme = (await isDark()) ? 'light' : 'dark';
      await either(turn, ['emulate', { color_scheme: scheme }], ['emulate', { colorScheme: scheme }]);
      expect(await isDark()).toBe(scheme === 'dark');
    });

    const person = new Person(bridge.chrome);
    await row('eval', all, async (turn) => {
      const theirs = { function: '() => document.title', waitForStableDom: false };
      const call = either(turn, ['eval_script', { expression: 'document.title' }], ['evaluate_script', theirs]);
      let reply = await (turn.contender.kind === 'sitebridge' ? person.approve(call) : call);
      if (/^(?:approval_required|running)/.test(reply))
        reply = await either(turn, ['action_status', { id: idOf(reply), wait_seconds: 20 }]);
      expectWords(reply, `"${await turn.tab.title()}"`);
      await expect(person.cards).toHaveCount(0);
    });

    // Last, because the peer's trace reloads the page.
    await asking('metrics', 'LCP', ['perf_metrics'], ['performance_start_trace']);
  });
}

test('definitions of the developer tools', async ({ stage }) => {
  const staged = await stage(shop('mapped'));
  const listed = async () => (await staged.ours[0].send(LIST_TOOLS)).text;
  const before = await listed();
  await setWatch(staged, true);
  await staged.flip('Run scripts');
  await expect.poll(listed).toContain('"eval_script"');
  const after = await listed();
  const values = [JSON.parse(after).length - JSON.parse(before).length, countTokens(after) - countTokens(before)];
  await record({ series: 'developer definitions', values });
});
