import { chooseConnection } from './choose-connection';

const first = { id: 'c1', siteIds: ['mail'], firstFor: ['mail'] };
const wide = { id: 'c2', siteIds: ['mail', 'shop'], firstFor: [] };

test.each([
  [{ site: 'mail' }, { connectionId: 'c1', siteId: 'mail' }],
  [{ connection: 'c1' }, { connectionId: 'c1', siteId: 'mail' }],
  [
    { connection: 'c2', site: 'shop' },
    { connectionId: 'c2', siteId: 'shop' },
  ],
  [{ connection: 'c2' }, { code: 'invalid_input', message: expect.stringContaining('mail, shop') }],
  [{ connection: 'c1', site: 'shop' }, { code: 'access_denied' }],
  [{ connection: 'c3' }, { code: 'access_denied' }],
  [{}, { code: 'invalid_input' }],
])('%j is read as %j', (choice, expected) => {
  expect(chooseConnection([wide, first], choice)).toMatchObject(expected);
});

test('a site does not slide over to another connection once its first is removed', () => {
  expect(chooseConnection([wide], { site: 'mail' })).toMatchObject({ code: 'access_denied' });
});
