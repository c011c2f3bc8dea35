import { expect } from '@playwright/test';
import { act, click, fill, find, runTool, waitFor } from '../tasks/act';
import { firstIn, TYPED, type Task } from '../tasks/task';
import { Gitea } from './gitea';

export const ISSUE = { title: 'Checkout loses the coupon', label: 'bug', assignee: 'triager' };

export const fileIssue: Task<Gitea> = {
  name: 'Gitea: file an issue with a label and an assignee, then close it',
  start: Gitea.start,

  async check(app, perform) {
    const before = await app.issues();
    await perform();
    const { title, label, assignee } = ISSUE;
    const filed = { number: before.length + 1, title, body: '', labels: [label], assignees: [assignee] };
    expect(await app.issues()).toEqual([{ ...filed, state: 'closed' }, ...before]);
  },

  async withSiteBridge(model) {
    await model.call('read_page', { find: 'New Issue' });
    await model.call('click', { target: 'link "New Issue"' });
    await act(model, fill('textbox "Title"', ISSUE.title), click('text "Assignees"'), find(ISSUE.assignee));
    await act(model, click(`link "${ISSUE.assignee}"`), click('text "Labels"'), find(ISSUE.label));
    await act(model, click(`link "${ISSUE.label}"`), click('button "Create Issue"'), waitFor('Close'), find('Close'));
    await act(model, click('button "Close Issue"'), waitFor('Reopen'), find('closed'));
  },

  async learn(tab) {
    await tab.getByRole('link', { name: 'New Issue' }).click();
    await tab.getByPlaceholder('Title').fill(`A ${TYPED} is in the basket`);
    await tab.getByRole('button', { name: 'Create Issue' }).click();
    await tab.getByRole('button', { name: 'Close Issue' }).click();
    await expect(tab.getByRole('button', { name: 'Reopen' })).toBeVisible();
  },

  tools: { reading: [], writing: ['create_issue', 'close_issue'] },

  async withSiteTools(model) {
    await model.call('list_site_tools', { query: 'create close issue label assignee' });
    const { title, label, assignee } = ISSUE;
    const filed = await runTool(model, 'create_issue', { title, label_ids: label, assignee_ids: assignee });
    await runTool(model, 'close_issue', { id: Number(firstIn(filed, /issues\/(\d+)/)) });
  },
};
