import { expect } from '@playwright/test';
import type { SiteTool } from '@sitebridge/protocol';
import type { ToolCall } from '../../e2e/apps/tasks/model';
import { siteTools } from '../../e2e/site-tools/fixtures';
import { AGENT_BROWSER_CLI } from '../contenders/agent-browser';
import { CHROME_DEVTOOLS_MCP } from '../contenders/chrome-devtools-mcp';
import { PLAYWRIGHT_MCP } from '../contenders/playwright-mcp';
import { record, test } from '../fixtures';
import { measure } from '../measure';
import { either, loadIn } from '../rows/jobs';
import { COLUMNS, LISTINGS, ORDERS, ordersSite, READINGS } from './orders';

/** No peer has site tools. The nearest is a function that the model writes, and that the peer runs in the page. */
const EVALUATE: Record<string, (code: string) => ToolCall> = {
  [PLAYWRIGHT_MCP]: (code) => ['browser_evaluate', { function: code }],
  [CHROME_DEVTOOLS_MCP]: (code) => ['evaluate_script', { function: code, waitForStableDom: false }],
  [AGENT_BROWSER_CLI]: (code) => ['agent-browser', { words: ['eval', `(${code})()`] }],
};

const LINES = ORDERS.map((order) => Object.values(order).join('|')).join('\n');
const OWED = ORDERS.filter(({ status }) => status === 'open').reduce((sum, { amount }) => sum + amount, 0);

const JOBS = {
  whole: {
    args: { fields: COLUMNS, limit: ORDERS.length },
    result: "rows.map(r=>Object.values(r).join('|')).join('\\n')",
    // A peer gives the text as a JSON string.
    isRight: (reply: string) => reply.replaceAll('\\n', '\n').includes(LINES),
  },
  'filtered sum': {
    args: { where: ['status = open'], sum: 'amount' },
    result: "rows.filter(r=>r.status=='open').reduce((s,r)=>s+r.amount,0)",
    isRight: (reply: string) => new RegExp(`\\b${OWED}\\b`).test(reply),
  },
};

test('read 10,000 rows with a site tool', async ({ stage, peers, bridge: { gateway, chrome } }) => {
  const { url, site, ours, fromShell } = await stage(ordersSite);
  const { importTools, enable } = siteTools(gateway, chrome, site);
  const tools = LISTINGS.map(({ toolName: name, step }) => {
    return { name, description: 'Lists orders', source: 'traffic', params: [], steps: [step(new URL(url).origin)] };
  });
  await importTools(tools as SiteTool[]);
  await enable(...tools.map(({ name }) => name));
  const contenders = [...ours, fromShell, ...peers.filter(({ name }) => name in EVALUATE)];
  await loadIn(contenders, url);

  for (const listing of LISTINGS) {
    for (const job of READINGS) {
      const { args, result, isRight } = JOBS[job];
      const code = `async()=>{const rows=[];${listing.script}return ${result}}`;
      const results = await measure(contenders, async (turn) => {
        const theirs = EVALUATE[turn.contender.name]?.(code);
        const reply = await either(turn, ['run_site_tool', { name: listing.toolName, args }], theirs);
        expect(isRight(reply), `the answer is in:\n${reply.slice(0, 500)}`).toBe(true);
      });
      await record({ job, page: listing.name, results });
    }
  }
});
