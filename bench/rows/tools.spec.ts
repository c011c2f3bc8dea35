// The tools and pages that no other row measures, beside Playwright MCP alone.
import { expect } from '@playwright/test';
import type { ToolCall } from '../../e2e/apps/tasks/model';
import { idOf } from '../../e2e/support/ai';
import type { Contender } from '../contender';
import { PLAYWRIGHT_MCP } from '../contenders/playwright-mcp';
import { record, test } from '../fixtures';
import { measure, type Turn } from '../measure';
import { STDTYPES, TODOMVC, withControls } from '../pages/tuning';
import { showsChecked } from '../replies';
import { either, expectWords, loadIn, lookAt, navigate, screenshot, setValue } from './jobs';

const CHECKBOX = { role: 'checkbox', name: 'Mark as read' } as const;
const DROPDOWN = { role: 'combobox', name: 'Colour' } as const;

function evaluate(code: string): ToolCall {
  return ['browser_evaluate', { function: `() => ${code}` }];
}

for (const page of [TODOMVC, STDTYPES]) {
  test(`each tool on ${page.name}`, async ({ stage, peers }) => {
    const { url, ours, fromShell } = await stage(withControls(page));
    const all = [...ours, ...peers.filter(({ name }) => name === PLAYWRIGHT_MCP)];
    const row = async (job: string, play: (turn: Turn) => Promise<unknown>, contenders: readonly Contender[] = all) =>
      record({ job, page: page.name, results: await measure(contenders, play, 'brief') });
    await loadIn(all, url);
    const shown = await lookAt(all);
    const listTabs: ToolCall = ['browser_tabs', { action: 'list' }];

    await row('status', async (turn) => expectWords(await either(turn, ['site_status'], listTabs), url));
    await row('tabs', async (turn) => expectWords(await either(turn, ['tabs'], listTabs), url));
    await row('read start', async (turn) => expectWords(await either(turn, ['read_page']), page.firstWords), [
      ...ours,
      fromShell,
    ]);
    await row('find', async ({ timed }) => expectWords(await timed.find(CHECKBOX.name), `checkbox "${CHECKBOX.name}"`));
    await row('extract', async (turn) => {
      const links = evaluate(
        '[...document.links].filter((a) => a.checkVisibility({ visibilityProperty: true })).map((a) => a.innerText + " " + a.href).slice(0, 200)',
      );
      const first = await turn.tab.locator('a[href^=http]:visible').first().innerText();
      expectWords(await either(turn, ['extract', { kind: 'links' }], links), first.trim());
    });
    await row('select', (turn) => setValue(turn, shown(turn.contender, DROPDOWN), '#bench-select'));
    await row('act', async ({ contender, tab, timed }) => {
      const [box, dropdown] = [shown(contender, CHECKBOX), shown(contender, DROPDOWN)];
      const state = () =>
        tab.evaluate(() => ({
          checked: document.querySelector<HTMLInputElement>('#bench-checkbox')!.checked,
          value: document.querySelector<HTMLSelectElement>('#bench-select')!.value,
        }));
      const before = await state();
      const wanted = { checked: !before.checked, value: before.value === 'Red' ? 'Green' : 'Red' };
      const reply = await timed.act([
        { do: 'select', ...dropdown, value: wanted.value },
        { do: 'click', ...box },
      ]);
      expect(await state()).toEqual(wanted);
      expect(showsChecked(reply, box.ref)).toBe(wanted.checked);
    });
    await row('selection', async (turn) => {
      await turn.tab.evaluate(() => getSelection()!.selectAllChildren(document.querySelector('#bench-text')!));
      expectWords(await either(turn, ['read_selection'], evaluate('String(getSelection())')), 'Words to select');
    });

    let scrolled = '';
    await row('scroll', async (turn) => {
      await turn.tab.evaluate(() => scrollTo({ top: 0, behavior: 'instant' }));
      const reply = await either(turn, ['scroll', { direction: 'down' }], evaluate('scrollBy(0, innerHeight)'));
      if (turn.contender.kind === 'sitebridge') scrolled = reply;
      expect(await turn.tab.evaluate(() => scrollY)).toBeGreaterThan(0);
    });
    await row(
      'outcome',
      async (turn) => expect(await either(turn, ['action_status', { id: idOf(scrolled) }])).toMatch(/^completed/),
      ours,
    );

    // The small page has these two among the rows with every peer.
    if (page === TODOMVC) return;
    await row('screenshot', screenshot);
    await row('navigate', (turn) => navigate(turn, url, page));
  });
}
