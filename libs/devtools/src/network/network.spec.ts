import '../testing/group-by';
import { parseBody } from './body';
import { isPublicFile } from './public-file';
import { shapeOf } from './shape';

const MULTIPART = '--b\r\nContent-Disposition: form-data; name="title"\r\n\r\nLamp\r\n--b--\r\n';

test.each([
  ['\ufeff{"a":1}', 'application/json', { kind: 'json', data: { a: 1 } }],
  [`)]}',\n[1]`, 'text/plain', { kind: 'json', data: [1] }],
  ['{"a":1}\n{"a":2}\n', 'application/x-ndjson', { kind: 'json', data: [{ a: 1 }, { a: 2 }] }],
  ['a=1&a=2&b=x+y', 'text/plain', { kind: 'form', data: { a: ['1', '2'], b: 'x y' } }],
  [MULTIPART, 'multipart/form-data; boundary=b', { kind: 'form', data: { title: 'Lamp' } }],
  ['<h1>Sign in</h1>', 'application/json', { kind: 'markup', data: '<h1>Sign in</h1>' }],
])('%j sent as %s is understood', async (text, type, body) => {
  expect(await parseBody(text, type)).toEqual(body);
});

test('a shape has no values, also where they serve as keys', () => {
  expect(shapeOf({ byUser: { 'ada@app.test': { n: 1 }, 17: { n: null } }, tags: [], rows: [['a', 1]] })).toBe(
    '{byUser: {*: {n: null | number}}, tags: [], rows: [1 × [2 × string | number]]}',
  );
});

test.each([
  [{ url: 'https://cdn.test/lib.js?v=3', credentialed: false }, true],
  [{ url: 'https://cdn.test/lib.js', credentialed: true, cacheControl: 'public, max-age=60' }, true],
  [{ url: 'https://cdn.test/lib.js', credentialed: true }, false],
  [{ url: 'https://cdn.test/lib.js', credentialed: false, cacheControl: 'private' }, false],
  [{ url: 'https://cdn.test/me.js?user=7&callback=f', credentialed: false }, false],
  [{ url: 'https://cdn.test/[withheld]/lib.js', credentialed: false }, false],
  [{ url: 'https://cdn.test/me', credentialed: false }, false],
])('%j is public: %s', (facts, expected) => expect(isPublicFile(facts)).toBe(expected));
