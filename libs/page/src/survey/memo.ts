const KEPT_CHARS = 32_000_000;
/** What an entry costs beside its text. */
const ENTRY_CHARS = 32;

const filled = new Set<Map<string, unknown>>();
let size = 0;

export function forgetMemos(): void {
  for (const results of filled) results.clear();
  filled.clear();
  size = 0;
}

/** Remembers a pure function of text. Most of a page's text is the same from one survey to the next. */
export function memo<Result extends NonNullable<unknown> | null>(
  work: (text: string) => Result,
): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    let result = results.get(text);
    if (result !== undefined) return result;
    size += text.length + ENTRY_CHARS;
    if (size > KEPT_CHARS) forgetMemos();
    if (!results.size) filled.add(results);
    results.set(text, (result = work(text)));
    return result;
  };
}
