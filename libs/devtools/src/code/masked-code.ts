import { WITHHELD, type Redactor, type Span } from '@sitebridge/policy';
import { REACH_CHARS, secretSpans } from './secret-spans';

const BLOCK_CHARS = 50_000;
const INLINE_MAP = 'sourceMappingURL=data:';

/** Text that may be shown, and for each of its characters the offset that it came from. */
export interface Shown {
  readonly text: string;
  readonly offsets: readonly number[];
}

/** Code without its secrets. It is examined in fixed blocks, so what is withheld never depends on what was asked for. */
export class MaskedCode {
  readonly #blocks = new Map<number, Span[]>();
  /** It holds the sources again, encoded, and can be longer than any rule reaches. */
  readonly #inlineMap: Span[];

  constructor(
    private readonly text: string,
    private readonly redactor: Redactor,
  ) {
    const start = text.lastIndexOf(INLINE_MAP) + INLINE_MAP.length;
    const isComment =
      start >= INLINE_MAP.length && /(?:^|\s|;)\/[/*][#@] $/.test(text.slice(0, start - INLINE_MAP.length).slice(-5));
    const end = text.indexOf('\n', start);
    this.#inlineMap = isComment ? [[start, end < 0 ? text.length : end]] : [];
  }

  /** What is withheld between two offsets, in order, merged, and cut to them. */
  spans(from: number, to: number): Span[] {
    const all = [...this.#inlineMap];
    for (let block = Math.floor(from / BLOCK_CHARS); block * BLOCK_CHARS < to; block++) all.push(...this.#block(block));
    const merged: [number, number][] = [];
    for (const [start, end] of all.filter(([a, b]) => a < to && b > from).sort(([a], [b]) => a - b)) {
      const last = merged.at(-1);
      if (last && start <= last[1]) last[1] = Math.max(last[1], Math.min(end, to));
      else merged.push([Math.max(start, from), Math.min(end, to)]);
    }
    return merged;
  }

  slice(from: number, to: number): string {
    return this.shown(from, to).text;
  }

  shown(start: number, end: number): Shown {
    const [from, to] = [Math.max(0, start), Math.min(this.text.length, end)];
    const offsets: number[] = [];
    let [text, at] = ['', from];
    for (const [first, next] of [...this.spans(from, to), [to, to] as const]) {
      text += this.text.slice(at, first) + (first < next ? WITHHELD : '');
      while (offsets.length < text.length) offsets.push(Math.min(at++, first));
      at = next;
    }
    return { text: text.toWellFormed(), offsets };
  }

  /**
   * The offsets at which a text occurs. An occurrence that touches anything withheld gives no offset, or a search could
   * guess a secret: it only lets the caller look at the clock.
   */
  *find(query: string): Generator<number | undefined> {
    for (let at = this.text.indexOf(query); at >= 0;) {
      const isWithheld = this.spans(at, at + query.length).length > 0;
      yield isWithheld ? undefined : at;
      at = this.text.indexOf(query, at + (isWithheld ? 1 : query.length));
    }
  }

  #block(index: number): Span[] {
    const known = this.#blocks.get(index);
    if (known) return known;
    const [start, end] = [index * BLOCK_CHARS, (index + 1) * BLOCK_CHARS];
    const from = Math.max(0, start - REACH_CHARS);
    const spans = secretSpans(this.text.slice(from, end + REACH_CHARS), this.redactor)
      .map(([a, b]): Span => [Math.max(start, from + a), Math.min(end, from + b)])
      .filter(([a, b]) => a < b);
    this.#blocks.set(index, spans);
    return spans;
  }
}

/** The beginning of a script or a style sheet. It is longer than `maxChars` only if there is more. */
export function redactCode(code: string, redactor: Redactor, maxChars = code.length): string {
  const masked = new MaskedCode(code, redactor);
  let end = Math.min(code.length, maxChars + 1);
  for (;;) {
    const text = masked.slice(0, end);
    if (end === code.length || text.length > maxChars) return text;
    end = Math.min(code.length, 2 * end);
  }
}
