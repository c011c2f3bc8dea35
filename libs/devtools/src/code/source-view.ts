// A screenful of a script or of an original file.
import beautify from 'js-beautify';
import type { CodeText, Position } from './code-text';
import { numberedLines, SPOT } from './excerpts';
import type { MaskedCode } from './masked-code';
import { statementStart } from './statement-start';

const LINE_CHARS = 200;
/** Code with a longer line at the spot, or with lines that are half as long on average, is minified. */
const MINIFIED_CHARS = 400;
/** Enough minified code for a beautified line, with plenty to spare. */
const CHARS_PER_LINE = 80;
const STYLE = { indent_size: 1, preserve_newlines: false, brace_style: 'collapse' } as const;

export interface SourceView {
  readonly text: string;
  readonly beautified: boolean;
  /** Where to centre a view of the same size that shows what comes before, and after. */
  readonly earlier?: Position;
  readonly later?: Position;
}

function solid(text: string): string {
  return text.replace(/\s+/g, '');
}

/** Positions are traced through by counting all but white space, so a result that changes more than that is no use. */
function beautified(code: string): string {
  const result = beautify.js(code, STYLE);
  return solid(result) === solid(code) ? result : code;
}

function withSpot(line: string, solidBefore: number): string {
  const exact = [...line.matchAll(/\S/g)][solidBefore]?.index ?? line.length;
  // A mark inside a word would make two of it.
  const at = /[\w$]/.test(line[exact] ?? '') ? line.slice(0, exact).search(/[\w$]*$/) : exact;
  return line.slice(0, at) + SPOT + line.slice(at);
}

/** The first of `count` lines around a line, among `total`. */
function firstOf(index: number, count: number, total: number): number {
  return Math.max(0, Math.min(index - Math.floor(count / 2), total - count));
}

function minifiedView(code: CodeText, masked: MaskedCode, offset: number, count: number, marks: boolean): SourceView {
  const reach = (count + 5) * CHARS_PER_LINE;
  const [from, to] = [Math.max(0, offset - reach), Math.min(code.text.length, offset + reach)];
  const start = statementStart(code.text, from, to);
  // What comes before `start` may be the rest of a string, which must stay as it is.
  const [head, body] = [masked.shown(from, start), masked.shown(start, to)];
  const offsets = [head, body].flatMap((part) => part.offsets.filter((_, index) => /\S/.test(part.text[index] ?? '')));
  let seen = 0;
  const lines = (`${head.text}\n${beautified(body.text)}`.match(new RegExp(`.{1,${LINE_CHARS}}`, 'gu')) ?? [])
    .filter((text) => text.trim())
    .map((text) => ({ text, first: seen, next: (seen += solid(text).length) }));
  const spot = offsets.filter((at) => at < offset).length;
  const index = Math.max(
    0,
    lines.findLastIndex(({ first }) => first <= spot),
  );
  const shown = lines.slice(firstOf(index, count, lines.length)).slice(0, count);
  const [begin, end] = [offsets[shown[0]?.first ?? 0] ?? from, offsets[shown.at(-1)?.next ?? 0] ?? to];
  // Less than half a view away, since lines differ in length and nothing should be skipped.
  const step = Math.floor((end - begin) / 4);
  return {
    text: shown
      .map((line) => (marks && line === lines[index] ? withSpot(line.text, spot - line.first) : line.text))
      .join('\n'),
    beautified: true,
    earlier: from > 0 || shown[0] !== lines[0] ? code.positionOf(Math.max(0, begin - step)) : undefined,
    later: end < code.text.length ? code.positionOf(Math.min(code.text.length, end + step)) : undefined,
  };
}

/** `count` lines around a position, or from the beginning. */
export function sourceView(code: CodeText, masked: MaskedCode, spot: Position | undefined, count: number): SourceView {
  const { start, lastLine } = code;
  const { line } = spot ?? start;
  const first = start.line + firstOf(line - start.line, count, lastLine - start.line + 1);
  const last = Math.min(lastLine, first + count - 1);
  const [[from], [, to], [lineStart, lineEnd]] = [code.lineSpan(first), code.lineSpan(last), code.lineSpan(line)];
  if (lineEnd - lineStart > MINIFIED_CHARS || to - from > ((last - first + 1) * MINIFIED_CHARS) / 2)
    return minifiedView(code, masked, code.offsetOf(spot ?? start), count, spot !== undefined);
  const half = Math.floor(count / 2);
  return {
    text: numberedLines(code, masked, { first, last, spot, maxChars: MINIFIED_CHARS }).join('\n'),
    beautified: false,
    earlier: first > start.line ? { line: Math.max(start.line, first - count + half), column: 1 } : undefined,
    later: code.text.slice(to, to + LINE_CHARS).trim()
      ? { line: Math.min(lastLine, last + 1 + half), column: 1 }
      : undefined,
  };
}
