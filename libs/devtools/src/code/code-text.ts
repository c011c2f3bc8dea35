/** Lines and columns count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export const FIRST: Position = { line: 1, column: 1 };

export function positionText({ line, column }: Position): string {
  return `${line}:${column}`;
}

/** A script or an original file. `start` is where it begins in its file, which for an inline script is its document. */
export class CodeText {
  #lineStarts?: Uint32Array;

  constructor(
    readonly text: string,
    readonly start: Position = FIRST,
  ) {}

  get lastLine(): number {
    return this.start.line + this.#starts.length - 1;
  }

  /** A line's extent in the text, without its break. */
  lineSpan(line: number): readonly [start: number, end: number] {
    const index = line - this.start.line;
    const [start = this.text.length, next] = [this.#starts[index], this.#starts[index + 1]];
    return [start, next === undefined ? this.text.length : next - (this.text.startsWith('\r\n', next - 2) ? 2 : 1)];
  }

  /** A column outside its line gives that line's nearer end. */
  offsetOf({ line, column }: Position): number {
    const [start, end] = this.lineSpan(line);
    return Math.min(end, start + Math.max(0, column - (line === this.start.line ? this.start.column : 1)));
  }

  positionOf(offset: number): Position {
    const starts = this.#starts;
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: this.start.line + low, column: offset - (starts[low] ?? 0) + (low ? 1 : this.start.column) };
  }

  /** JavaScript breaks lines at all of these. */
  get #starts(): Uint32Array {
    if (this.#lineStarts) return this.#lineStarts;
    const [starts, breaks] = [[0], /\r\n?|[\n\u2028\u2029]/g];
    while (breaks.test(this.text)) starts.push(breaks.lastIndex);
    return (this.#lineStarts = Uint32Array.from(starts));
  }
}
