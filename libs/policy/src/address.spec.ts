import { parseAddress, parseOrigins } from './address';
import { inScope, matchPattern } from './origins';

test.each([
  ['Example.com/app', 'https://example.com/app'],
  ['  https://example.com  ', 'https://example.com/'],
  ['<https://example.com/a>\u200b', 'https://example.com/a'],
  ['localhost:3000', 'http://localhost:3000/'],
  ['127.0.0.1:8000/admin/', 'http://127.0.0.1:8000/admin/'],
  ['[::1]:8000', 'http://[::1]:8000/'],
  ['example.com:8443', 'https://example.com:8443/'],
  ['example.com:80', 'http://example.com/'],
  ['bücher.example', 'https://xn--bcher-kva.example/'],
  ['HTTP://Example.com:80/A', 'http://example.com/A'],
])('%j is read as %s', (typed, href) => {
  expect(String(parseAddress(typed))).toBe(href);
});

test.each([
  ['', /empty/],
  ['ftp://example.com', /Only http and https/],
  ['javascript:alert(1)', /Only http and https/],
  ['https://user:pw@example.com', /user name or password/],
  ['*.example.com', /wildcard/],
  ['two words', /not a web address/],
  ['https//example.com', /not a web address/],
  ['/path', /not a web address/],
  ['example.com:99999', /not a web address/],
  [`example.com/${'a'.repeat(9_000)}`, /longer than/],
])('%.30s is refused with its cause', (typed, cause) => {
  expect(parseAddress(typed)).toMatchObject({ message: expect.stringMatching(cause) });
});

test('origins lose their paths and duplicates', () => {
  expect(parseOrigins(['example.com/a', 'https://EXAMPLE.com:443/b'])).toEqual(['https://example.com']);
});

test('an origin is compared whole', () => {
  const outside = [
    'http://a.example',
    'https://a.example:8443',
    'https://b.a.example',
    'https://a.example.b.example',
    'https://a.example@b.example',
    'https://u@a.example',
    'blob:https://a.example/1',
    'nonsense',
  ];
  expect(outside.filter((address) => inScope(address, ['https://a.example']))).toEqual([]);
  expect(inScope('HTTPS://A.example:443/x', ['https://a.example'])).toBe(true);
});

test('a match pattern always names its port', () => {
  expect(['https://a.example', 'http://localhost:3000'].map(matchPattern)).toEqual([
    'https://a.example:443/*',
    'http://localhost:3000/*',
  ]);
});
