// Where program text holds secrets. No rule needs to know where a string began, so each works on any part of a script.
import {
  holdsSecret,
  isOpaque,
  isSecretEntry,
  isSecretName,
  looksLikeCredential,
  Redactor,
  redactUrl,
  TOKEN_SHAPES,
  type Span,
} from '@sitebridge/policy';

type Rule = readonly [pattern: RegExp, spansOf: (match: RegExpExecArray) => Span[]];

/** How far a rule looks, and so how much of the text around a part decides what is withheld in it. */
export const REACH_CHARS = 25_000;

const DATA_CHARS = 2_000;
const BY_SHAPE = new Redactor();
/** Also as it is written inside another string, or inside an attribute. */
const QUOTE = String.raw`(?:\\{0,7}["'\x60]|\\{1,4}(?:u002[27]|x2[27])|&quot;|&#0?3[49];)`;
const NAME = String.raw`(?<![\w$-])(?<name>[\w$-]{2,80}?)`;
const GAP = String.raw`(?:\s|\\[nt]){0,80}`;
/** With a type's annotation, a comparison, or a default. */
const JOINT = String.raw`(?::\s?\w{1,20}\s?=|[:=]|=>|[!=]==?|\|\|=?|\?\?=?)`;
/** Options of `fetch`, and the fixed part of a value that is put together. */
const NO_SECRET = /^(?:include|same-origin|omit|(?:Bearer|Basic|Token) ?|undefined|null|string|\W*)$|\$\{/;

function pattern(...parts: string[]): RegExp {
  return new RegExp(parts.join(''), 'g');
}

function tail({ index, 0: whole }: RegExpExecArray, value = whole): Span[] {
  return [[index + whole.length - value.length, index + whole.length]];
}

/** In `"?token=" + t + "&a"`, the quote ends a string. A password can begin like that too, so both ends must be code. */
function isBetweenStrings(value: string, isClosed: boolean): boolean {
  if (!/^\s*(?:[+,;:)\]}]|\.\w+\(|$)/.test(value) || /^\+[\w+/]*[\w/]={0,2}$/.test(value)) return false;
  return !isClosed || /(?:[-+,;:=?([{|&>'"`]|\b(?:return|case|throw))\s*$/.test(value.slice(-100));
}

/** A function's argument is more often a secret's name than the secret. */
function isRandom(value: string): boolean {
  return /^(?=.*\d)[\w%.~+/=-]{6,}$/.test(value);
}

/** The string that the match opens, if the match names a secret. */
function namedString(match: RegExpExecArray, accepts: (value: string) => boolean = () => true): Span[] {
  const { input, index, 0: whole, groups: { name = '', quote = '' } = {} } = match;
  // A value that counts under every name that can hold a secret. Most names are settled by it.
  if (!isSecretEntry(name, '000000')) return [];
  const start = index + whole.length;
  const reach = input.slice(start, start + REACH_CHARS);
  const [rest = ''] = /["']$/.test(quote) ? reach.split(/(?<!\\\r?)\n/, 1) : [reach];
  // A quote that is escaped once more than the opening one is part of the value.
  const depth = quote.lastIndexOf('\\') + 1;
  const closing = rest.matchAll(pattern(String.raw`(?<!\\)(\\*)`, quote.slice(depth)));
  let end = rest.length;
  for (const { index: at, 1: slashes = '' } of closing) {
    if (slashes.length % (2 * depth + 2) !== depth) continue;
    end = at + slashes.length - depth;
    break;
  }
  const value = rest.slice(0, end);
  const followsBareName = !/["'`]/.test(whole.slice(0, -quote.length));
  if (followsBareName && isBetweenStrings(value, end < rest.length)) return [];
  return isSecretEntry(name, value) && !NO_SECRET.test(value) && accepts(value) ? [[start, start + value.length]] : [];
}

/** From the first to the last character that redaction changes. */
function changed({ index, 0: text }: RegExpExecArray, safe: string): Span[] {
  if (safe === text) return [];
  let [start, end] = [0, 0];
  while (text[start] === safe[start]) start++;
  while (start + end < text.length && text.at(-1 - end) === safe.at(-1 - end)) end++;
  return [[index + start, index + text.length - end]];
}

function shaped(match: RegExpExecArray): Span[] {
  const { index, 0: text } = match;
  // A library that reads keys has their first line without a key after it.
  const [key] = /^-----BEGIN[^-]*-----(?:[\w+/=\s\\"'`,:-](?!----END))*(?:-----END[^-]*-----)?/.exec(text) ?? [text];
  return [[index, index + key.length]];
}

function opaque(match: RegExpExecArray): Span[] {
  const { input, index, 0: run } = match;
  const isLiteral = /["'`]/.test(input[index - 1] ?? '') && /["'`\\]/.test(input[index + run.length] ?? '');
  if (isLiteral && /^(?=.*\d)(?=.*[a-f])[\da-f]+$/i.test(run)) return tail(match);
  if (isLiteral || run.length > 200) return BY_SHAPE.text(run) === run ? [] : tail(match);
  // Outside a literal, a long name or a sum has few digits.
  return [...run.matchAll(/[\w-]{32,}/g)]
    .filter(([word]) => isOpaque(word) && word.split(/\d+/).length > 3)
    .map(({ index: at, 0: word }) => [index + at, index + at + word.length]);
}

/** The data up to the bracket that closes it, or up to code that is no data. */
function dataFrom(input: string, start: number): string {
  const text = input.slice(start, start + DATA_CHARS);
  let depth = 1;
  for (const { index, 0: bracket } of text.matchAll(/[[\]{}()]/g)) {
    depth += '[{'.includes(bracket) ? 1 : -1;
    if (!depth || '()'.includes(bracket)) return text.slice(0, index);
  }
  return text;
}

function nested({ input, index, 0: whole, groups: { name = '' } = {} }: RegExpExecArray): Span[] {
  if (!isSecretEntry(name, '')) return [];
  const start = index + whole.length;
  return [...dataFrom(input, start).matchAll(/(?<=["'`])[\w.~+/=:-]{6,}(?=\\*["'`](?!\s*:))/g)]
    .filter(([value]) => looksLikeCredential(value))
    .map(({ index: at, 0: value }) => [start + at, start + at + value.length]);
}

function unquoted(match: RegExpExecArray, isSecret: (name: string, value: string) => boolean): Span[] {
  const { name = '', value = '' } = match.groups ?? {};
  return looksLikeCredential(value) && isSecret(name, value) ? tail(match, value) : [];
}

const OPENS = `${GAP}(?<quote>${QUOTE})`;
const ASSIGNED = String.raw`${NAME}(?:${QUOTE}\]?)?\s{0,20}${JOINT}`;
/** These take the name of what they look up. */
const NO_LOOKUP = String.raw`(?![\w$.]{0,40}?\b(?:get|query|require|import))`;
const RULES: readonly Rule[] = [
  [TOKEN_SHAPES, shaped],
  [/(?<![\w+/=~-])[\w+/=~-]{32,}/g, opaque],
  // A card's number.
  [/(?<=["'`])\d[\d -]{12,24}(?=\\*["'`])/g, (match) => (holdsSecret(match[0]) ? tail(match) : [])],
  // csrfToken: 'abc'
  [pattern(ASSIGNED, OPENS), (match) => namedString(match)],
  // setToken('abc123')
  [pattern(NAME, String.raw`\(`, OPENS), (match) => namedString(match, isRandom)],
  // token = atob('abc123')
  [
    pattern(ASSIGNED, GAP, '(?:new |await )?', NO_LOOKUP, String.raw`[\w$.]{1,40}\(`, OPENS),
    (match) => namedString(match, isRandom),
  ],
  // authorization: 'Bearer ' + 'abc'
  [
    pattern(ASSIGNED, GAP, QUOTE, '(?:Bearer|Basic|Token) ?', QUOTE, GAP, String.raw`(?:\+|\.concat\()`, OPENS),
    (match) => namedString(match),
  ],
  // setItem('token', 'abc')
  [
    pattern(String.raw`\(`, GAP, QUOTE, String.raw`(?<name>[\w$.:-]{2,80}?)`, QUOTE, ',', OPENS),
    (match) => namedString(match),
  ],
  // ['token', 'abc123'], which may as well be a list of names.
  [pattern(String.raw`\[`, QUOTE, NAME, QUOTE, ',', OPENS), (match) => namedString(match, (value) => /\d/.test(value))],
  // {name: 'password', value: 'abc'}, and the same as attributes.
  [
    pattern(
      String.raw`\b(?:name|key|id|type)${QUOTE}?[:=] ?${QUOTE}(?<name>[\w$.:[\]-]{2,80}?)${QUOTE}`,
      String.raw`(?=(?:,|\s)${GAP}${QUOTE}?(?:value|content)\b)[^:=]{5,100}[:=]`,
      OPENS,
    ),
    (match) => namedString(match),
  ],
  // session: {id: 'abc123'}
  [pattern(NAME, String.raw`${QUOTE}?\s?[:=]\s?[[{]`), nested],
  // pin: 1234
  [pattern(NAME, String.raw`${QUOTE}?\s?[:=]\s?(?<value>\d{4,})\b`), (match) => unquoted(match, isSecretName)],
  // A parameter or a cookie inside a string.
  [
    /(?<=["'`?#]|[^&]&|; |\\u0026|&amp;)(?<name>[\w.-]{2,80})=(?<value>[\w%.~+/=-]{6,})(?=["'`&#\\]|; ?[\w-]+=[\w/]*["'`;])/g,
    (match) => unquoted(match, isSecretEntry),
  ],
  [/(?<=["'`])(?:https?:|wss?:)?\/[\w:/?&#=%.~+@-]{8,2000}/g, (match) => changed(match, redactUrl(match[0]))],
];

/** In order of their starts. They may overlap. */
export function secretSpans(code: string, redactor: Redactor): Span[] {
  const found = RULES.flatMap(([rule, spansOf]) => [...code.matchAll(rule)].flatMap((match) => spansOf(match)));
  return [...redactor.spans(code), ...found].sort(([a], [b]) => a - b);
}
