import { refOf, type Ai } from '../../support/ai';
import { expect, type Person } from '../../support/fixtures';
import { testOn } from '../fixtures';
import { DjangoAdmin } from './django-admin';

const test = testOn(DjangoAdmin.start);

/** Not on the list's first page, so it has to be searched for. */
const USER = 'user137';
const EMAIL = 'changed@example.test';

/** Finds the user and changes the address in the form, without saving. Gives the form as it was shown. */
async function draftEmail(ai: Ai, person: Person) {
  const home = await ai.call('read_page');
  const list = await ai.call('click', { target: refOf(home, '[Users]') });
  expect(list).not.toContain(USER);
  await person.approve(ai.call('fill_field', { target: refOf(list, 'textbox "'), value: USER }));
  const found = await person.approve(ai.call('click', { target: refOf(list, 'button "Search"') }));
  const form = await ai.call('click', { target: refOf(found, `[${USER}]`) });
  const target = refOf(form, 'textbox "Email address:"');
  expect(await person.approve(ai.call('fill_field', { target, value: EMAIL }))).toMatch(/^completed/);
  return form;
}

test.describe('an unanswered card', () => {
  test.use({ approvalWait: 0 });

  test('expires after its two minutes, and the database is untouched', async ({ ai, app, person, signedIn }) => {
    await signedIn.tab.goto(`${app.url}auth/user/?q=${USER}`);
    await signedIn.tab.getByRole('link', { name: USER }).click();
    await signedIn.tab.getByLabel('Email address').fill(EMAIL);
    const before = await app.database();

    const asked = await ai.call('click', { target: refOf(await ai.call('read_page'), 'button "Save"') });
    await expect(person.cards).toContainText(EMAIL);
    let reply = asked;
    while (reply.startsWith('approval_required')) reply = await ai.outcome(asked);

    expect(reply).toMatch(/^expired .*no one answered it in time/s);
    await expect(person.cards).toHaveCount(0);
    await expect(signedIn.tab.getByLabel('Email address')).toHaveValue(EMAIL);
    expect(await app.database()).toEqual(before);
  });
});

for (const transport of ['stdio', 'http'] as const) {
  test.describe(`over ${transport}`, () => {
    test.use({ transport });

    test('approved edits reach the database, and nothing else changes', async ({ ai, app, person }) => {
      const before = await app.database();
      const form = await draftEmail(ai, person);
      const groups = form.slice(form.indexOf('Available groups'));
      expect(groups).toContain('"finance"');
      for (const [tool, args] of [
        ['click', { target: refOf(form, 'checkbox "Staff status"') }],
        ['select_option', { target: refOf(groups, 'listbox'), value: 'finance' }],
        ['click', { target: /(?:\[Choose\]|"Choose selected groups") (e\d+)/.exec(groups)?.[1] }],
      ] as const) {
        expect(await person.approve(ai.call(tool, args))).toMatch(/^completed/);
      }

      const saving = ai.call('click', { target: refOf(form, 'button "Save"') });
      await expect(person.cards).toContainText(EMAIL);
      expect(await app.database()).toEqual(before);
      expect(await person.approve(saving)).toMatch(/^completed .*was changed successfully/s);

      const user = before['auth_user']!.find(({ username }) => username === USER)!;
      const finance = before['auth_group']!.find(({ name }) => name === 'finance')!;
      expect(await app.database()).toEqual({
        ...before,
        auth_user: before['auth_user']!.map((row) => (row === user ? { ...row, email: EMAIL, is_staff: 1 } : row)),
        auth_user_groups: [
          ...before['auth_user_groups']!,
          { id: expect.any(Number), user_id: user['id'], group_id: finance['id'] },
        ],
        django_admin_log: [expect.objectContaining({ object_repr: USER })],
        sqlite_sequence: expect.anything(),
      });
    });

    test('a declined save leaves the database untouched', async ({ ai, app, person, signedIn }) => {
      const before = await app.database();
      const form = await draftEmail(ai, person);
      const saving = ai.call('click', { target: refOf(form, 'button "Save"') });
      await expect(person.cards).toContainText('button "Save"');
      await person.press('Decline');

      expect(await saving).toMatch(/^declined/);
      await expect(signedIn.tab.getByLabel('Email address')).toHaveValue(EMAIL);
      expect(await app.database()).toEqual(before);
    });
  });
}

test('no view of the form holds its CSRF token', async ({ ai, person, signedIn }) => {
  await draftEmail(ai, person);
  const token = await signedIn.tab.locator('#user_form [name=csrfmiddlewaretoken]').inputValue();
  for (const view of ['outline', 'text', 'html']) {
    const reply = await ai.call('read_page', { view, max_chars: 500_000 });
    expect(reply).toContain('Personal info');
    expect(reply).not.toContain(token);
  }
});
