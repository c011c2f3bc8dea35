import { expect } from '@playwright/test';
import { act, click, find, runTool } from '../tasks/act';
import { matchesIn, TYPED, type Task } from '../tasks/task';
import { DjangoAdmin } from './django-admin';

export const GROUP = 'contractors';

export const deactivateUsers: Task<DjangoAdmin> = {
  name: `Django: deactivate the ten users in the group "${GROUP}"`,
  start: DjangoAdmin.start,

  async check(app, perform) {
    const before = await app.database();
    const group = before['auth_group']!.find(({ name }) => name === GROUP)!;
    const members = before['auth_user_groups']!.filter((row) => row['group_id'] === group['id']);
    const ids = members.map((row) => row['user_id']);
    expect(ids).toHaveLength(10);
    await perform();
    expect(await app.database()).toEqual({
      ...before,
      auth_user: before['auth_user']!.map((user) => (ids.includes(user['id']) ? { ...user, is_active: 0 } : user)),
      django_admin_log: [
        ...before['django_admin_log']!,
        ...ids.map((id) => expect.objectContaining({ object_id: String(id) })),
      ],
      sqlite_sequence: expect.anything(),
    });
  },

  async withSiteBridge(model) {
    await model.call('read_page', { find: 'Users' });
    await act(model, click('link "Users"'), find(GROUP));
    const list = await model.call('click', { target: `link "${GROUP}"` });
    const [first, ...others] = matchesIn(list, /\[(user\d+)\]/).map(([name]) => click(`link "${name}"`));
    await act(model, first!, find('Active|Save'));

    const deactivate = [{ do: 'check', target: 'checkbox "Active"', value: 'false' }, click('button "Save"')];
    // One user first, to see where saving leads.
    await act(model, ...deactivate, find('success'));
    await act(model, ...others.flatMap((open) => [open, ...deactivate]), find('success'));
  },

  async learn(tab) {
    await tab.getByRole('link', { name: 'Users' }).click();
    await tab.getByRole('link', { name: 'user007' }).click();
    await tab.getByLabel('Last name').fill(TYPED);
    await tab.getByRole('button', { name: 'Save', exact: true }).click();
    await expect(tab.getByText('was changed successfully')).toBeVisible();
  },

  tools: { reading: ['list_users'], writing: ['update_user'] },

  async withSiteTools(model) {
    await model.call('list_site_tools', { query: 'list update user group active' });
    const table = await runTool(model, 'list_users', { groups: GROUP, fields: ['id'] });
    await runTool(model, 'update_user', { id: matchesIn(table, /^(\d+)$/).map(Number), is_active: false });
  },
};
