import { expect } from '@playwright/test';
import { enableReading } from '../../e2e/apps/tasks/learning';
import type { Routes } from '../../e2e/libraries/shop';
import { siteTools } from '../../e2e/site-tools/fixtures';
import type { Chrome } from '../../e2e/support/chrome';
import { Person, type SharedSite } from '../../e2e/support/fixtures';
import type { Gateway } from '../../e2e/support/gateway';
import { record, test } from '../fixtures';
import { measure, untilIdle } from '../measure';
import { inTurns } from '../rounds';
import { either, expectWords } from '../rows/jobs';
import { DASHBOARD_STEPS, SEARCHES } from './labels';
import { LEARNT_SOURCES, OPERATIONS, specification, SPECIFICATION, specifiedRoutes } from './sources';

const siteWith = (routes: () => Routes) => ({ name: 'site', path: '/blank', routes });

/** Starts to watch the panel. `offered` gives the time at which it first counts this many tools for the site. */
async function watchPanel(chrome: Chrome, siteName: string, count: number) {
  const summary = chrome.entry(siteName).locator('summary', { hasText: /^\s*Site tools/ });
  const watch = await summary.evaluateHandle((element, wanted) => {
    const hasAll = () => Number(/of ([\d,]+) on/.exec(element.textContent)?.[1]?.replace(',', '')) >= wanted;
    const time = new Promise<number>((resolve, reject) => {
      new MutationObserver(() => hasAll() && resolve(Date.now())).observe(element, {
        subtree: true,
        characterData: true,
      });
      setTimeout(() => reject(new Error(`The panel stayed at "${element.textContent}".`)), 30_000);
    });
    return { time };
  }, count);
  return { offered: () => watch.evaluate(({ time }) => time) };
}

/** Gives the time until its tools are offered, less the time in which the card for trying the API waits. */
async function importSpecification(gateway: Gateway, chrome: Chrome, site: SharedSite, url: string) {
  const file = specification(new URL(url).origin);
  const { offered } = await watchPanel(chrome, site.name, OPERATIONS);
  const press = await chrome.panel.evaluateHandle(() => ({
    time: new Promise<number>((resolve) =>
      addEventListener('click', () => resolve(Date.now()), { capture: true, once: true }),
    ),
  }));
  const start = Date.now();
  const report = await gateway.api('POST', `/sites/${site.id}/import`, file);
  const untilCard = Date.now() - start;
  expect(report).toMatchObject({ skipped: [], waiting: true });
  await new Person(chrome).press('Approve');
  return untilCard + (await offered()) - (await press.evaluate(({ time }) => time));
}

async function recordRounds(series: string, play: () => Promise<number>) {
  const [values] = await inTurns([series], play, 'few');
  await record({ series, values: values! });
}

// Each round has a new site, which has learnt nothing.
for (const { name, routes, lead, last, count, names } of LEARNT_SOURCES) {
  test(`discovery: ${name}`, async ({ stage, bridge: { gateway, chrome } }) => {
    await recordRounds(`Until offered: ${name}`, async () => {
      const { url, site, flip } = await stage(siteWith(routes));
      const { origin } = new URL(url);
      await flip('Learn');
      await site.tab.reload();
      const { offered } = await watchPanel(chrome, site.name, count);
      await lead?.(site.tab, origin);
      await untilIdle(site.tab);
      const start = Date.now();
      await last(site.tab, origin);
      const ms = (await offered()) - start;
      const tools = await siteTools(gateway, chrome, site).toolsOf();
      expect(tools.map((tool) => tool.name)).toEqual(expect.arrayContaining([...names]));
      await flip('Learn', false);
      return ms;
    });
  });
}

test(`discovery: ${SPECIFICATION}`, async ({ stage, bridge: { gateway, chrome } }) => {
  await recordRounds(`Until offered: ${SPECIFICATION}`, async () => {
    const { url, site } = await stage(siteWith(specifiedRoutes));
    return importSpecification(gateway, chrome, site, url);
  });
});

test(`search and show ${OPERATIONS} site tools`, async ({ stage, bridge: { gateway, chrome } }) => {
  const { url, site, ours, fromShell } = await stage(siteWith(specifiedRoutes));
  const { toolsOf, enable } = siteTools(gateway, chrome, site);
  await importSpecification(gateway, chrome, site, url);
  expect(await toolsOf()).toHaveLength(OPERATIONS);
  await enable('update_fleet_invoice');
  await enableReading(gateway, chrome, site);
  for (const [job, { query, words }] of Object.entries(SEARCHES)) {
    const results = await measure([...ours, fromShell], async (turn) =>
      expectWords(await either(turn, ['list_site_tools', { query }]), ...words),
    );
    await record({ job, page: SPECIFICATION, results });
  }

  const page = await chrome.context.newPage();
  const card = page.getByRole('region', { name: site.name, exact: true });
  const [rounds] = await inTurns(
    [page],
    async () => {
      await page.goto('about:blank');
      await page.goto(gateway.setupLink, { waitUntil: 'commit' });
      const counted = await page.waitForFunction(
        (all) => document.body?.textContent.includes(`of ${all} on`) && performance.now(),
        OPERATIONS,
      );
      await untilIdle(page);
      const unfolded = await card
        .locator('summary', { hasText: 'Site tools' })
        .evaluate(async (summary: HTMLElement) => {
          const start = performance.now();
          summary.click();
          while (!summary.parentElement!.querySelector('li, [role=listitem]')) await new Promise(requestAnimationFrame);
          // The rows are painted after this frame's callbacks.
          await new Promise((painted) => setTimeout(painted));
          return performance.now() - start;
        });
      return [(await counted.jsonValue()) as number, unfolded];
    },
    'few',
  );
  for (const [index, step] of DASHBOARD_STEPS.entries())
    await record({ series: `Dashboard: ${step}`, values: rounds!.map((times) => times[index]!) });
  await page.close();
});
