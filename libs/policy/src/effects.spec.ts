import { clickEffect, type TargetFacts } from './effects';

const ORIGIN = 'https://a.example';
const effect = (facts: Partial<TargetFacts>) =>
  clickEffect({ role: 'button', text: '', opens: false, surroundings: '', ...facts }, [ORIGIN]);
const link = (path: string, text = 'Open', scripted = false) =>
  effect({ role: 'link', text, link: { href: ORIGIN + path, text, scripted } });

test.each([
  '/users/7',
  '/issues?state=open&page=2',
  '/docs#delete',
  '/#/orders/3',
  '/blog/why-we-never-delete-old-posts',
])('%s is an ordinary link', (path) => {
  expect(link(path)).toBe('move');
});

test.each([
  '/logout',
  '/user/signOut',
  '/%6Cogout',
  '/x?token=1',
  '/x?action=ban',
  '/x?next=/y',
  '/x?redirect_uri=y',
  '/x?f=unsubscribe',
  '/#/logout',
  '/x?_wpnonce=1',
  '/r.csv',
  '/users/7/delete/',
])('%s shows a sign of acting', (path) => {
  expect(link(path)).toMatch(/commit|risky/);
});

test('a link acts if its text or markup says so', () => {
  expect([link('/x', 'Sign out'), link('/x', 'Remove'), link('/x', 'Open', true)]).toEqual([
    'commit',
    'risky',
    'commit',
  ]);
  expect(link('/issues/4', 'Cart fails to remove an item')).toBe('move');
});

test('drafting is an edit, and whatever is not recognised is a commit', () => {
  expect([{ role: 'checkbox' }, { role: 'tab' }, { opens: true }].map(effect)).toEqual(['edit', 'edit', 'edit']);
  expect([{}, { role: 'clickable' }, { role: 'switch' }, { opens: true, submitsTo: ORIGIN }].map(effect)).toEqual(
    Array(4).fill('commit'),
  );
});

test('paying, deleting and changing access are risky, wherever the words stand', () => {
  const cases = [
    { text: 'Place order' },
    { text: 'Make admin' },
    { text: 'Delete', opens: true },
    { text: 'Yes', submitsTo: `${ORIGIN}/u/7/delete` },
    { text: 'Go', surroundings: 'Delete selected users' },
  ];
  expect(cases.map(effect)).toEqual(Array(5).fill('risky'));
});
