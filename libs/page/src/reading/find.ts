const AROUND_CHARS = 200;

function excerpt(line: string, at: number, length: number): string {
  if (line.length <= length + 3 * AROUND_CHARS) return line;
  const start = Math.max(0, at - AROUND_CHARS);
  const end = at + length + AROUND_CHARS;
  // Cut at spaces, so that no ref is shortened into another.
  const piece = line
    .slice(start, end)
    .replace(start ? /^\S{0,40} / : /^/, '')
    .replace(end < line.length ? / \S{0,40}$/ : /$/, '');
  return `${start ? '…' : ''}${piece.toWellFormed()}${end < line.length ? '…' : ''}`;
}

function pattern(phrase: string): string {
  // A link's brackets and ref may stand between two words of a sentence.
  return phrase
    .trim()
    .split(/\s+/)
    .map((word) => RegExp.escape(word))
    .join('(?:\\] e\\d+)?\\s+\\[?');
}

/** The lines that hold a phrase, whatever its case, each under its heading. `a|b` finds either; `a | b` is two cells of a row. */
export function findLines(lines: readonly string[], phrases: string): { matches: string[]; count: number } {
  const wanted = new RegExp(
    phrases
      .split(/(?<=\S)\|(?=\S)/)
      .map(pattern)
      .join('|'),
    'i',
  );
  const matches: string[] = [];
  let count = 0;
  let heading: string | undefined;
  for (const line of lines) {
    const isHeading = line.startsWith('#');
    const match = wanted.exec(line);
    if (isHeading) heading = match ? undefined : line;
    if (!match) continue;
    count++;
    if (heading) matches.push(heading);
    heading = undefined;
    matches.push(excerpt(line, match.index, match[0].length));
  }
  return { matches, count };
}
