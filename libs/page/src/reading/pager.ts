import { randomHex, refuse, type Refusal } from '@sitebridge/protocol';

const READS_KEPT = 8;

export interface Slice {
  readonly text: string;
  /** Says what is left, when anything is. */
  readonly note?: string;
}

interface LongRead {
  readonly text: string;
  readonly onFinished: (() => void) | undefined;
}

/** Cuts long reads into slices. A cursor continues the text as it was, so a changing page neither skips nor repeats. */
export class Pager {
  readonly #reads = new Map<string, LongRead>();

  first(text: string, max: number, onFinished?: () => void): Slice {
    const id = randomHex(2);
    if (text.length > max) this.#reads.set(id, { text, onFinished });
    for (const oldest of this.#reads.keys()) if (this.#reads.size > READS_KEPT) this.#reads.delete(oldest);
    return slice(id, { text, onFinished }, 0, max);
  }

  next(cursor: string, max: number): Slice | Refusal {
    const [, id = '', offset] = /^(\w+)-(\d+)$/.exec(cursor.trim()) ?? [];
    const read = this.#reads.get(id);
    if (read && Number(offset) < read.text.length) return slice(id, read, Number(offset), max);
    return refuse('stale_target', 'That cursor is not from a recent read of this page. Read again without it.');
  }
}

function slice(id: string, { text, onFinished }: LongRead, start: number, max: number): Slice {
  if (text.length - start <= max) {
    onFinished?.();
    return { text: text.slice(start) };
  }
  const window = text.slice(start, start + max);
  const lineEnd = window.lastIndexOf('\n');
  const piece = lineEnd > max / 2 ? window.slice(0, lineEnd + 1) : window.replace(/[\ud800-\udbff]$/, '');
  const end = start + piece.length;
  return {
    text: piece.replace(/\n$/, ''),
    note: `Partial: ${text.length - end} of ${text.length} characters remain. Continue with cursor "${id}-${end}", or use find.`,
  };
}
