import { codeLines, splitLines } from './code-lines';

/** Each line after its number, with what stands in for the unseen in «». */
function shown(code: string): string[] {
  return codeLines(splitLines(code)).map(
    ({ number, parts }) => `${number} ${parts.map(({ text, standsIn }) => (standsIn ? `«${text}»` : text)).join('')}`,
  );
}

test.each([
  ['ordinary white space is kept', 'if (é) {\r\n\t  b("😀");\n\n}', ['1 if (é) {', '2 \t  b("😀");', '3 ', '4 }']],
  ['blank lines are counted', `a${'\n \u00a0'.repeat(500)}\nb`, ['1 a', '2 «500 blank lines»', '502 b']],
  ['spaces are counted', `a;${' '.repeat(5000)}b`, ['1 a;«5,000 spaces»b']],
  ['tabs among them too', `a;${' \t'.repeat(50)}b`, ['1 a;«100 blanks»b']],
  ['whatever ends a comment ends a line', '// a\u2028b()//\rc()', ['1 // a«\\u{2028}»', '2 b()//«\\u{d}»', '3 c()']],
  ['controls are spelled out', 'a\u202e\x1bb', ['1 a«\\u{202e}\\u{1b}»b']],
  ['so are joiners and fillers', 'a\u200d=\u3164+\u2800', ['1 a«\\u{200d}»=«\\u{3164}»+«\\u{2800}»']],
  ['a pile of accents is cut down', 'a\u0301\u0301\u0301', ['1 a\u0301\u0301«\\u{301}»']],
  ['an escape in the source is no stand-in', '"\\u{202e}"', ['1 "\\u{202e}"']],
])('%s', (_, code, lines) => {
  expect(shown(code)).toEqual(lines);
});
