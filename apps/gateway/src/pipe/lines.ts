import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';

const NEWLINE = 0x0a;

/** A line that passed the limit, of which only the two ends were kept. */
export interface LongLine {
  readonly head: string;
  readonly tail: string;
}

const END_BYTES = 200;

/**
 * Splits a stream into lines, each with its line break, holding no more than `maxBytes` of any.
 * Resolves when the stream ends, and rejects when it breaks off.
 */
export async function readLines(
  input: Readable,
  maxBytes: number,
  take: (line: Buffer | LongLine) => void,
): Promise<void> {
  let parts: Buffer[] = [];
  let size = 0;
  let head: string | undefined;

  const add = (part: Buffer): void => {
    parts.push(part);
    size += part.length;
    if (size <= maxBytes) return;
    const kept = Buffer.concat(parts);
    head ??= kept.toString('utf8', 0, END_BYTES);
    parts = [kept.subarray(-END_BYTES)];
  };
  const endLine = (): void => {
    const bytes = (parts.length === 1 && parts[0]) || Buffer.concat(parts);
    const line = head === undefined ? bytes : { head, tail: bytes.toString() };
    parts = [];
    size = 0;
    head = undefined;
    take(line);
  };

  input.on('data', (chunk: Buffer) => {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(NEWLINE, start) + 1;
      add(chunk.subarray(start, end || undefined));
      if (!end) return;
      start = end;
      endLine();
    }
  });
  await finished(input, { writable: false });
  if (size) endLine();
}
