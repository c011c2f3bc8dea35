import { Redactor } from '@sitebridge/policy';
import { ByteCache } from './byte-cache';
import { CodeText, type Position } from './code-text';
import { MaskedCode } from './masked-code';
import { sourceView } from './source-view';

function view(code: CodeText, spot: Position | undefined, count: number) {
  return sourceView(code, new MaskedCode(code.text, new Redactor()), spot, count);
}

test('readable code keeps the numbers of its lines in its document', () => {
  const code = new CodeText('a();\r\n  b();\r\n  c();\r\n  d();\r\ne();', { line: 10, column: 9 });
  expect(view(code, { line: 12, column: 3 }, 3)).toMatchObject({
    text: '11| b();\n12> c();\n13| d();',
    beautified: false,
  });
  expect(code.positionOf(code.offsetOf({ line: 10, column: 11 }))).toEqual({ line: 10, column: 11 });
});

test.each([
  ['string', `"${"it's;{a,b}".repeat(300)}"`],
  ['template', `\`${'";{${f({a:`;`})}'.repeat(300)}\``],
  ['regular expression', `/${`[/"];a,`.repeat(300)}/`],
  ['comment', `1/*${`it's;{`.repeat(300)}*/`],
])('minified code is beautified where the window begins inside a %s', (_kind, literal) => {
  const text = `x=a/2;y=${literal};function f(a){g("p;q,r");throw a}${'h();'.repeat(500)}`;
  const shown = view(new CodeText(text), { line: 1, column: text.indexOf('throw') + 1 }, 4).text;
  expect(shown).toBe('function f(a) {\n g("p;q,r");\n /*HERE*/throw a\n}');
});

test('going on from view to view shows all of a minified script', () => {
  const code = new CodeText(Array.from({ length: 300 }, (_, n) => `f(${n});`).join(''));
  const seen = new Set<string>();
  for (let next = view(code, undefined, 20); ; next = view(code, next.later, 20)) {
    for (const number of next.text.match(/\d+/g) ?? []) seen.add(number);
    if (!next.later) break;
  }
  expect(seen.size).toBe(300);
});

test('a cache lets go of what was used longest ago', () => {
  const cache = new ByteCache<string>(10);
  for (const key of ['a', 'b']) cache.set(key, key, 4);
  cache.get('a');
  cache.set('c', 'c', 4);
  expect(cache.values).toEqual(['a', 'c']);
});
