import { test } from '@playwright/test';
import { TASKS } from '../../e2e/apps/tasks/all-tasks';
import { ownCostTable, type Costs } from '../../e2e/apps/tasks/cost-table';
import { testWithSiteTools } from '../../e2e/apps/tasks/learning';
import type { Task } from '../../e2e/apps/tasks/task';
import { publish } from '../report/document';

const tasks: Task[] = Object.values(TASKS);
const costs: Costs = new Map();

for (const task of tasks)
  testWithSiteTools(`${task.name}, with site tools`, [task], ({ name }, cost) => costs.set(name, cost));

test.afterAll(() => publish('site-tool-tasks', ownCostTable(costs), costs.size === tasks.length));
