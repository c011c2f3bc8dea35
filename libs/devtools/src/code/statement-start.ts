const STRINGS: Readonly<Record<string, RegExp>> = { '"': /\\[^]|["\n]/g, "'": /\\[^]|['\n]/g, '`': /\\[^]|`|\$\{/g };
const REGEX = /(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.){0,5000}\]){1,5000}\//y;
/** After these a slash begins a regular expression. After anything else it divides. */
const BEFORE_REGEX = /(?:^|[(,=:[!&|?{};*%<>~^]|(?<!\+)\+|(?<!-)-|\b(?:return|typeof|case|in|of|void|else|throw))\s*$/;

function after(code: string, mark: string, from: number): number {
  const at = code.indexOf(mark, from);
  return at < 0 ? code.length : at + mark.length;
}

function afterString(code: string, from: number, stops: RegExp): number {
  stops.lastIndex = from;
  for (let stop = stops.exec(code); stop; stop = stops.exec(code)) if (stop[0][0] !== '\\') return stops.lastIndex;
  return code.length;
}

function afterSlash(code: string, at: number): number {
  if (code[at + 1] === '/') return after(code, '\n', at);
  if (code[at + 1] === '*') return after(code, '*/', at + 2);
  REGEX.lastIndex = at + 1;
  return BEFORE_REGEX.test(code.slice(Math.max(0, at - 12), at)) && REGEX.test(code) ? REGEX.lastIndex : at + 1;
}

/**
 * The first offset from `from` on that follows punctuation outside every string, template, comment and regular
 * expression, or else `to`. Only reading from the beginning can tell, so this skips all that it can.
 */
export function statementStart(code: string, from: number, to: number): number {
  if (from <= 0) return 0;
  const [literals, nesting, punctuation] = [/["'`/]/g, /["'`/{}]/g, /["'`/{};,]/g];
  /** The braces that are open inside templates; true for one that a template opened. */
  const braces: boolean[] = [];
  for (let at = 0; at < to;) {
    const marks = braces.length ? nesting : at < from ? literals : punctuation;
    marks.lastIndex = at;
    const index = marks.test(code) ? marks.lastIndex - 1 : code.length;
    const mark = code[index] ?? '';
    if (marks === literals && index > from) at = from;
    else if (mark === '/') at = afterSlash(code, index);
    else if (mark in STRINGS || (mark === '}' && braces.pop())) {
      const quote = mark === '}' ? '`' : mark;
      at = afterString(code, index + 1, STRINGS[quote] ?? literals);
      if (quote === '`' && code[at - 1] === '{') braces.push(true);
    } else if (marks === punctuation) return Math.min(index + 1, to);
    else {
      if (mark === '{') braces.push(false);
      at = index + 1;
    }
  }
  return to;
}
