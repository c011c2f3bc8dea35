import { expect } from '@playwright/test';
import { runTool } from '../tasks/act';
import { matchesIn, type Task } from '../tasks/task';
import { Gitea } from './gitea';

/** The answer is a row for each issue: its number, title and label. */
export const listIssues: Task<Gitea> = {
  name: 'Gitea: list the 50 open issues, from three pages',
  start: Gitea.start,

  async check(app, perform) {
    const open = (await app.issues()).filter(({ state }) => state === 'open');
    expect(open).toHaveLength(50);
    const rows = (await perform()) as string[][];
    // Issues that were filed in the same second have no set order.
    expect(rows.toSorted()).toEqual(open.map(({ number, title, labels }) => [`#${number}`, title, ...labels]).sort());
  },

  async withSiteBridge(model) {
    await model.call('extract', { limit: 1 });
    const table = await model.call('extract', { columns: ['index', 'title', 'labels'], pages: 10 });
    expect(table).toContain('50 of 50 rows');
    return matchesIn(table, /^\| (#\d+) \| (.+) \| (.+)$/);
  },

  async learn(tab) {
    await tab.getByRole('link', { name: /\d+ Closed/ }).click();
    await tab.getByRole('link', { name: '(case 54)' }).click();
    await expect(tab.getByText('Steps to reproduce case 54.').first()).toBeVisible();
  },

  tools: { reading: ['list_issues'], writing: [] },

  async withSiteTools(model) {
    await model.call('list_site_tools', { query: 'list issues' });
    const table = await runTool(model, 'list_issues', { fields: ['id', 'title', 'labels'] });
    expect(table).toContain('All 50 rows');
    return matchesIn(table, /^(\d+)\|(.+)\|(.+)$/).map(([id, ...cells]) => [`#${id}`, ...cells]);
  },
};
