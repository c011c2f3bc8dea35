/** Controls that move a terminal's cursor, and marks that reorder or hide text. Tabs, line breaks and joiners stay. */
const UNPRINTABLE =
  /(?![\t\n\u200c\u200d])[\p{Cc}\p{Bidi_Control}\u200b\u2028\u2029\u2060-\u2064\ufeff\u{e0000}-\u{e007f}]/gu;

/** Text from a page or a model, with whatever could disguise it spelled out, for a card or a terminal. */
export function plainText(text: string): string {
  return text.toWellFormed().replace(UNPRINTABLE, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}

/** At most `max` characters, never cut inside a surrogate pair. */
export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
