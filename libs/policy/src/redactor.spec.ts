import { Redactor } from './redactor';
import { secretsAmong } from './stored-secrets';

const HEX = '9f86d081884c7d659a2feaa0c55ad015';

test.each([
  ['a secret name', { name: 'auth_token', value: 'plainword' }, 'plainword'],
  ['an HttpOnly cookie', { name: 'x', value: 'plainword', isSecret: true }, 'plainword'],
  ['a credential by its looks', { name: 'x', value: HEX }, HEX],
  ['JSON in storage', { name: 'state', value: JSON.stringify({ user: { accessToken: 'plainword' } }) }, 'plainword'],
  ['JSON in JSON', { name: 'persist', value: JSON.stringify({ a: JSON.stringify([HEX]) }) }, HEX],
  ['a signed cookie', { name: 'connect.sid', value: `s%3A${HEX}.c2lnbmF0dXJl` }, HEX],
  ['an authorization', { name: 'Authorization', value: 'Token plainword' }, 'plainword'],
])('the value of %s is known', (_kind, item, secret) => {
  const { certain, likely } = secretsAmong([item]);
  expect(new Redactor([...certain, ...likely]).text(`saw ${secret} here`)).toBe('saw [withheld] here');
});

test.each([
  'dark',
  'enabled',
  '/orders/recent',
  'https://app.test/a1',
  '2027-01-04T10:00:00Z',
  'Europe/Oslo',
  '1.22.3',
])('a stored %s is no secret', (value) =>
  expect(secretsAmong([{ name: 'setting', value }])).toEqual({ certain: [], likely: [] }),
);

test('a known value is found however it is written, and overlapping ones leave nothing', () => {
  const redactor = new Redactor(['a b/c+"d"', 'abcdef12', 'ef12ghij']);
  const written = ['a%20b%2Fc%2B%22d%22', 'a+b%2Fc%2B%22d%22', 'a b\\/c+\\"d\\"', 'abcdef12ghij'];
  expect(written.map((text) => redactor.known(`<${text}>`))).toEqual(written.map(() => '<[withheld]>'));
});

test("data loses what its names mark, and keeps an error's code and a record's key", () => {
  const data = {
    error: { code: 'E_DISK', key: 'PROJ-12', author: 'ada' },
    code: '482913',
    credentials: { user: 'ada', verified: true },
    session: { id: 's1', expires: 3600 },
    fields: [{ name: 'password', value: 'pw' }],
    card: { number: 4242424242424242 },
  };
  expect(new Redactor().data(data)).toEqual({
    error: data.error,
    code: '[withheld]',
    credentials: { user: '[withheld]', verified: true },
    session: { id: '[withheld]', expires: 3600 },
    fields: [{ name: 'password', value: '[withheld]' }],
    card: { number: '[withheld]' },
  });
});

test.each([
  [`{"sessionId":"${HEX}","user":"ada"}`, '{"sessionId":"[withheld]","user":"ada"}'],
  [`push("{\\"accessToken\\":\\"${HEX}\\"}")`, 'push("{\\"accessToken\\":\\"[withheld]\\"}")'],
  [`GET /reset?token=${HEX} failed`, 'GET /reset?token=[withheld] failed'],
  ['Invalid token: TokenExpiredError'],
  ['at https://app.test/assets/vendor-reactDomClient-chunk-Bx7kQp2a.js:1:20'],
])('the text %s is redacted', (text, expected = text) => expect(new Redactor().text(text)).toBe(expected));

test('a password that its label has cut in two leaves no tail', () => {
  const recorded = new Redactor().text('password: Summer2024&Beach');
  expect(new Redactor(['Summer2024&Beach']).known(recorded)).toBe('password: [withheld]');
});

test('why a request failed stays readable, and what a session holds does not', () => {
  const failure = { code: 'ERR_HTTP2_PROTOCOL_ERROR', errors: { password: ['Too short'] }, total_tokens: 5 };
  expect(new Redactor().data({ ...failure, session: { access: 'abc12345def', user: 'ada' } })).toEqual({
    ...failure,
    session: { access: '[withheld]', user: 'ada' },
  });
});

test("a cache's ids and words are no secrets, and what stands under a secret's name is", () => {
  const cache = { __typename: 'ProductVariant', id: HEX, step: 'shippingAddress', credentials: 'include' };
  const items = Object.entries({ cache: JSON.stringify(cache), last: 'project-42', token: '{"value":"a1b2c3d4e5"}' });
  expect(secretsAmong(items.map(([name, value]) => ({ name, value })))).toEqual({
    certain: ['a1b2c3d4e5'],
    likely: [],
  });
});
