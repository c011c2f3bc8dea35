import { expect, test } from '@playwright/test';
import { testOn } from '../../e2e/apps/fixtures';
import { TASKS } from '../../e2e/apps/tasks/all-tasks';
import { attempt, testWithSiteBridge } from '../../e2e/apps/tasks/attempt';
import { costTable, totalOf, type Costs } from '../../e2e/apps/tasks/cost-table';
import type { Task } from '../../e2e/apps/tasks/task';
import { callTool } from '../contenders/mcp-client';
import { startPlaywrightMcp } from '../contenders/playwright-mcp';
import { publish } from '../report/document';
import { SCRIPTS } from './playwright-mcp-scripts';

const TARGET_SHARE = 0.5;
const ours: Costs = new Map();
const theirs: Costs = new Map();

for (const [key, script] of Object.entries(SCRIPTS)) {
  const task: Task = TASKS[key as keyof typeof TASKS];
  testWithSiteBridge(`${task.name}, with SiteBridge`, task, (cost) => ours.set(task.name, cost));

  testOn(task.start)(`${task.name}, with Playwright MCP`, async ({ app, scratch }) => {
    const { client, tab, stop } = await startPlaywrightMcp(scratch);
    try {
      await tab.goto(app.url);
      await app.signIn(tab);
      theirs.set(task.name, await attempt(task, app, script, async (call) => (await callTool(client, call)).text));
    } finally {
      await stop();
    }
  });
}

test.afterAll(() => {
  const table = costTable([
    ['SiteBridge calls', ours, 'calls'],
    ['SiteBridge tokens', ours, 'tokens'],
    ['SiteBridge cards', ours, 'cards'],
    ['Playwright MCP calls', theirs, 'calls'],
    ['Playwright MCP tokens', theirs, 'tokens'],
  ]);
  const isComplete = [ours, theirs].every(({ size }) => size === Object.keys(TASKS).length);
  if (!isComplete) return publish('tasks', table, false);

  const [calls, tokens] = (['calls', 'tokens'] as const).map((unit) => totalOf(ours, unit) / totalOf(theirs, unit));
  const shares = `SiteBridge takes ${calls!.toFixed(2)} of Playwright MCP's calls and ${tokens!.toFixed(2)} of its tokens.`;
  publish('tasks', `${table}\n\n${shares}`, true);
  expect(Math.max(calls!, tokens!), shares).toBeLessThanOrEqual(TARGET_SHARE);
});
