import { test } from '../e2e/support/fixtures';
import { approverFor } from './contenders/approver';
import { playwrightMcp } from './contenders/playwright-mcp';
import { siteBridgeCli, siteBridgeOverMcp } from './contenders/sitebridge';
import { measureTask } from './measure';
import { PAGES, servePage } from './pages';
import { conditions, publish, table, type Row } from './report';
import { TASKS } from './tasks';

const PEERS = [
  (scratch: string) => playwrightMcp('Playwright MCP', scratch),
  (scratch: string) => playwrightMcp('Playwright MCP, no snapshots', scratch, ['--snapshot-mode', 'none']),
];

const tables: string[] = [];
let chromium = '';

for (const page of PAGES) {
  test(page.name, async ({ gateway, chrome, panel, person, share, connect, scratch }) => {
    const server = await servePage(page);
    const stops: (() => unknown)[] = [server.stop];
    try {
      const site = await share({ name: 'Benchmark', url: server.url });
      const approver = await approverFor(panel, person);
      const contenders = [
        siteBridgeOverMcp('SiteBridge, stdio', (await connect(site, 'stdio')).client, site.tab, approver),
        siteBridgeOverMcp('SiteBridge, HTTP', (await connect(site, 'http')).client, site.tab, approver),
        siteBridgeCli(gateway, site),
      ];
      for (const start of PEERS) {
        const { contender, stop } = await start(scratch);
        contenders.push(contender);
        stops.push(stop);
      }

      const rows: Row[] = [];
      for (const task of TASKS) {
        const results = await test.step(task.name, () => measureTask(task, page, server.url, contenders));
        rows.push({ name: task.name, results });
      }
      const columns = contenders.map(({ name }) => name);
      tables.push(table(page.name, columns, rows));
      chromium = chrome.context.browser()!.version();
    } finally {
      for (const stop of stops) await stop();
    }
  });
}

test.afterAll(() => {
  if (!tables.length) return;
  publish('results', [conditions(chromium), ...tables].join('\n\n'), tables.length === PAGES.length);
});
