const NEWLINE = 0x0a;

/** A line that passed the limit, of which only the two ends were kept. */
export interface LongLine {
  readonly head: string;
  readonly tail: string;
}

const END_BYTES = 200;

/** Splits a stream into lines, holding no more than `maxBytes` of any. */
export async function* readLines(input: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<string | LongLine> {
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
  const take = (): string | LongLine => {
    const text = Buffer.concat(parts).toString();
    const line = head === undefined ? text : { head, tail: text };
    [parts, size, head] = [[], 0, undefined];
    return line;
  };

  for await (const chunk of input) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      start = end + 1;
      yield take();
    }
    add(chunk.subarray(start));
  }
  if (size) yield take();
}
