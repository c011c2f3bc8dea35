const LETTER = String.raw`[\p{L}\p{N}\p{M}_]`;
const JOINER = String.raw`[-.@'’+]`;

/** Finds a phrase where it is not part of a longer word, number or address: "ada" is not in "ada-2" or "ada@example.com". */
export function wholeWords(phrase: string): RegExp {
  const literal = phrase.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return new RegExp(`(?<!${LETTER}${JOINER}?)${literal}(?!${JOINER}?${LETTER})`, 'giu');
}
