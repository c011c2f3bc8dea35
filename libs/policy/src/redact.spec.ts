import { clip, plainText } from './plain-text';
import { redactText, redactUrl } from './redact';
import { isSecretName } from './secret-names';

test.each([
  ['Card 4242 4242 4242 4242 12 29', 'Card [withheld] 12 29'],
  ['3782-822463-10005', '[withheld]'],
  [`ghp_${'a1'.repeat(18)}`, '[withheld]'],
  ['Authorization: Bearer abc123def456ghi', 'Authorization: Bearer [withheld]'],
  ['Your password is hunter22', 'Your password is [withheld]'],
  ['{"apiKey": "k-91x7"}', '{"apiKey": "[withheld]"}'],
  ['Your verification code is 481 902.', 'Your verification code is [withheld]'],
  ['postgres://app:s3cretPw9@db/x', 'postgres://app:[withheld]@db/x'],
  ['Authorization: Basic dXNlcjpwYXNzMTIz', 'Basic [withheld]'],
  ['SECRET_KEY = "x9&k2;abc def"', 'SECRET_KEY = "[withheld]"'],
  ['Password: correcthorse', 'Password: [withheld]'],
  ['Your API key abcd1234efgh5678 was made', 'Your API key [withheld] was made'],
  ['481902 is your sign-in code', '[withheld] is your sign-in code'],
  ['see /reset?token=abc123 now', 'see /reset?token=[withheld] now'],
  ['-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY----- end', '[withheld] end'],
])('a secret is withheld from %j', (text, safe) => {
  expect(redactText(text)).toContain(safe);
});

test.each([
  'Order 1234 5678 9012 3456',
  'At 1798906426000 ms',
  'Password: required',
  'const token = getToken();',
  'Forgot your password: click here',
  'Token name: deploy1',
  'Postal code: 10115',
  'task-list-with-a-very-long-name',
  'commit 9fceb02d0ae598e95dc970b74767f19372d61af8',
])('%j is left alone', (text) => {
  expect(redactText(text)).toBe(text);
});

test.each([
  [
    'https://a.example/cb?code=abc&page=2#access_token=x',
    'https://a.example/cb?code=[withheld]&page=2#access_token=[withheld]',
  ],
  ['https://a.example/password-reset/Mw/c3x9k2-0f1e2d3c4b5a/', 'https://a.example/password-reset/Mw/[withheld]/'],
  ['https://a.example/in?next=%2Fjoin%3Ftoken%3Dabc', 'https://a.example/in?next=[withheld]'],
  [
    'https://u:p@a.example/users/550e8400-e29b-41d4-a716-446655440000',
    'https://a.example/users/550e8400-e29b-41d4-a716-446655440000',
  ],
])('%s is shown as %s', (address, safe) => {
  expect(redactUrl(address)).toBe(safe);
});

test('a known value is withheld wherever it turns up, encoded or not', () => {
  expect(redactText('echo open sesame!', ['open sesame'])).toBe('echo [withheld]!');
  expect(redactUrl('https://a.example/?q=open%20sesame', ['open sesame'])).toBe('https://a.example/?q=[withheld]');
});

test('a name says whether a field is secret', () => {
  expect(
    [
      'password2',
      'cardNumber',
      'user[pwd]',
      'csrfmiddlewaretoken',
      'Passwort',
      'Enter the 6-digit code we sent',
      'Backup codes',
      'password_confirmation',
      'Password (again)',
    ].filter((name) => !isSecretName(name)),
  ).toEqual([]);
  expect(
    [
      'Token name',
      'Shipping',
      'Zip code',
      'Passport',
      'Max tokens',
      'Secretary',
      'Pin message',
      'Credit card fee',
      'Secret Santa budget',
      'Why did you reset the password?',
    ].filter(isSecretName),
  ).toEqual([]);
});

test('controls and direction marks are spelled out, and a clip keeps pairs whole', () => {
  expect(plainText('a\u001b[2J\u202eb\n\t')).toBe('a\\u{1b}[2J\\u{202e}b\n\t');
  expect(clip('😀😀😀', 4)).toBe('😀…');
});
