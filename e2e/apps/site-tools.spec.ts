import { expect, test } from '@playwright/test';
import type { Application } from './application';
import { TASKS } from './tasks/all-tasks';
import type { Cost } from './tasks/attempt';
import { ownCostTable, totalOf, type Costs } from './tasks/cost-table';
import { testWithSiteTools, type Learnt } from './tasks/learning';
import type { Task } from './tasks/task';

const MAX_CALLS = 3;
const MAX_TOKENS = 2900;
const { fileIssue, listIssues, raisePrices, changeConstant, deactivateUsers } = TASKS;
const costs: Costs = new Map();

// In one worker, so that the costs can be added up.
test.describe.configure({ mode: 'default' });

function report({ name }: Task, cost: Cost) {
  costs.set(name, cost);
  expect.soft(cost.calls, 'calls').toBeLessThanOrEqual(MAX_CALLS);
}

/** Asks for a write, lets someone else go first while its card waits, and approves. */
async function expectConflict(
  { ai, person }: Learnt<Application>,
  name: string,
  args: object,
  meanwhile: () => Promise<void>,
) {
  const reply = ai.call('run_site_tool', { name, args });
  await expect(person.cards).toHaveCount(1);
  await meanwhile();
  await person.press('Approve');
  expect(await reply).toMatch(/^failed .*conflict/s);
}

testWithSiteTools(
  'Gitea: two tasks, and a described API that refuses the login',
  [fileIssue, listIssues],
  report,
  async ({ signedIn, gateway }) => {
    const status = await signedIn.tab.evaluate(async () => (await fetch('/api/v1/user')).status);
    expect(status, "the API's answer to the signed-in tab").toBe(403);
    // The person never opened the description: only the footer's link leads to it.
    const learnt = () => gateway.api('GET', `/sites/${signedIn.id}/site-tools`);
    await expect
      .poll(async () => (await learnt()).notes)
      .toContainEqual(
        expect.stringMatching(/refused the browser's login \(403\), so its \d{3} operations are not offered/),
      );
    expect(JSON.stringify((await learnt()).tools)).not.toContain('/api/v1/');
  },
);

testWithSiteTools('Vendure: a task', [raisePrices], report);

testWithSiteTools(
  'Node-RED: a task, and a node that changes while the card waits',
  [changeConstant],
  report,
  async (learnt) => {
    const id = 'Garden-limit-2';
    const theirs = (await learnt.app.nodes()).map((node) =>
      node.id === id ? { ...node, func: 'return null;' } : node,
    );
    await expectConflict(learnt, 'update_flow', { id, func: 'return msg;' }, () => learnt.app.deploy(theirs));
    expect(await learnt.app.nodes()).toEqual(theirs);
  },
);

testWithSiteTools(
  'Django: a task, and a user who changes while the card waits',
  [deactivateUsers],
  report,
  async (learnt) => {
    const [id, email] = [138, 'moved@example.test'];
    const before = await learnt.app.database();
    await expectConflict(learnt, 'update_user', { id, first_name: 'Ada' }, () => learnt.app.changeEmail(id, email));
    expect(await learnt.app.database()).toEqual({
      ...before,
      auth_user: before['auth_user']!.map((user) => (user['id'] === id ? { ...user, email } : user)),
    });
  },
);

test.afterAll(() => {
  console.log(`\n${ownCostTable(costs)}\n`);
  expect(totalOf(costs, 'tokens'), 'tokens in all').toBeLessThanOrEqual(MAX_TOKENS);
});
