import { expect } from '@playwright/test';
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
};
