import { expect, test } from '../support/fixtures';

test.use({ approvalWait: 0 });

const handover = (value: string) => ({ steps: [{ do: 'handover', value }] });

test('a handover outlasts a sign-in on another origin, and the model is told when it is done', async ({
  ai,
  site,
  serve,
  person,
  chrome,
}) => {
  const provider = await serve('login.test');
  provider.page(
    '/',
    `<title>Provider</title><form method="post" action="/session">
    <label>Password <input type="password" name="password"></label><button>Continue</button></form>`,
  );
  provider.redirect('/session', `${site.origin}/inbox`);
  site.page('/inbox', '<title>Inbox</title><h1>Welcome back</h1>');
  await site.show(`<a href="${provider.origin}/">Sign in</a>`);

  const reply = await ai.call('act', handover('Please <b>sign in</b>\u202e'));
  expect(reply).toMatch(/^approval_required/);
  await expect(person.cards.getByRole('figure', { name: "In the AI app's own words" })).toContainText(
    'Please <b>sign in</b>\\u{202e}',
  );
  await expect(person.cards.getByRole('button', { name: 'Approve' })).toHaveCount(0);

  await site.tab.getByRole('link').click();
  const row = chrome.entry(site.name).getByRole('list', { name: 'Shared tabs' });
  await expect(row).toContainText('Away');
  await expect(row).not.toContainText(/Provider|Test page/);
  await site.tab.getByLabel('Password').fill('correct-horse');
  await site.tab.getByRole('button').click();
  await expect(row).toContainText('Inbox');

  await person.press("I'm done");
  expect(await ai.outcome(reply)).toMatch(/^completed[^]*they are done[^]*Welcome back/);
  expect(provider.requests).toContain('POST /session password=correct-horse');
  expect(ai.replies.join()).not.toMatch(/correct-horse|Provider/);
});

test('a handover can be asked for while the tab is away, and declined', async ({ ai, site, serve, person }) => {
  const provider = await serve('login.test');
  await site.tab.goto(provider.origin);
  const reply = await ai.call('act', handover('Sign in'));
  expect(reply).toMatch(/^approval_required/);
  await person.cards.getByLabel('Reason').fill('I have no account');
  await person.press('Decline');
  expect(await ai.outcome(reply)).toMatch(/^declined[^]*I have no account/);
});
