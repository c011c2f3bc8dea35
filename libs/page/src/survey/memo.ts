const KEPT_CHARS = 8_000_000;
/** What an entry costs beside its text. */
const ENTRY_CHARS = 32;

/** Remembers a pure function of text. Most of a page's text is the same from one survey to the next. */
export function memo<Result extends NonNullable<unknown> | null>(
  work: (text: string) => Result,
): (text: string) => Result {
  const results = new Map<string, Result>();
  let size = 0;
  return (text) => {
    let result = results.get(text);
    if (result !== undefined) return result;
    size += text.length + ENTRY_CHARS;
    if (size > KEPT_CHARS) {
      results.clear();
      size = 0;
    }
    results.set(text, (result = work(text)));
    return result;
  };
}
