import { expect, test } from '@playwright/test';
import { TASKS } from './tasks/all-tasks';
import { testWithSiteBridge } from './tasks/attempt';
import { ownCostTable, totalOf, type Costs } from './tasks/cost-table';

const MAX_CARDS = 20;
const costs: Costs = new Map();

// In one worker, so that each application is installed once and the costs can be added up.
test.describe.configure({ mode: 'default' });

for (const task of Object.values(TASKS)) testWithSiteBridge(task.name, task, (cost) => costs.set(task.name, cost));

test.afterAll(() => {
  console.log(`\n${ownCostTable(costs)}\n`);
  expect(totalOf(costs, 'cards'), 'cards in all').toBeLessThanOrEqual(MAX_CARDS);
});
