// The little code that goes with an error or a match.
import type { CodeText, Position } from './code-text';
import type { MaskedCode } from './masked-code';

/** It is valid code, and needs no explaining. */
export const SPOT = '/*HERE*/';

const BEFORE_CHARS = 80;
const AFTER_CHARS = 70;
const CONTEXT_CHARS = 50;
const SHORT_LINE_CHARS = 120;

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function spotExcerpt(masked: MaskedCode, offset: number): string {
  return oneLine(masked.slice(offset - BEFORE_CHARS, offset) + SPOT + masked.slice(offset, offset + AFTER_CHARS));
}

/** A match with a little of its own line. */
export function matchExcerpt(code: CodeText, masked: MaskedCode, from: number, to: number): string {
  const [[start], [, end]] = [code.lineSpan(code.positionOf(from).line), code.lineSpan(code.positionOf(to).line)];
  return oneLine(masked.slice(Math.max(start, from - CONTEXT_CHARS), Math.min(end, to + CONTEXT_CHARS)));
}

export interface LineRange {
  readonly first: number;
  readonly last: number;
  readonly maxChars: number;
  /** Its line is marked, and shown around its column if it is too long. */
  readonly spot?: Position;
}

/** With their real numbers, and without blank lines or the indentation that all share. */
export function numberedLines(code: CodeText, masked: MaskedCode, range: LineRange): string[] {
  const { first, last, maxChars, spot } = range;
  const lines: { label: string; text: string }[] = [];
  for (let line = Math.max(first, code.start.line); line <= Math.min(last, code.lastLine); line++) {
    const [start, end] = code.lineSpan(line);
    const isSpot = line === spot?.line;
    const from = isSpot ? Math.max(start, Math.min(code.offsetOf(spot) - maxChars / 2, end - maxChars)) : start;
    const to = Math.min(end, from + maxChars);
    const text = `${from > start ? '…' : ''}${masked.slice(from, to).trimEnd()}${to < end ? '…' : ''}`;
    if (text || isSpot) lines.push({ label: `${line}${isSpot ? '>' : '|'}`, text });
  }
  const indent = Math.min(...lines.filter(({ text }) => text).map(({ text }) => text.search(/\S/)));
  return lines.map(({ label, text }) => `${label} ${text.slice(indent)}`);
}

export function linesAround(code: CodeText, masked: MaskedCode, spot: Position, reach = 1): string[] {
  return numberedLines(code, masked, {
    first: spot.line - reach,
    last: spot.line + reach,
    maxChars: SHORT_LINE_CHARS,
    spot,
  });
}
