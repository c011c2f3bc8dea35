export interface CodePart {
  readonly text: string;
  /** SiteBridge's words for something that could not be seen, and not the script's own text. */
  readonly standsIn: boolean;
}

export interface CodeLine {
  readonly number: number;
  readonly parts: readonly CodePart[];
}

/** After each of the characters that end a line, and so a `//` comment, in JavaScript. */
const LINE_ENDS = /(?<=[\n\u2028\u2029]|\r(?!\n))/;
const PADDING = /[ \t]{41,}/;
/** Stricter than for prose: joiners and fillers can tell two names apart, and a pile of accents can cover other lines. */
const UNSEEN = /(?:(?![ \t])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]|(?<=\p{M}{2})\p{M})+/u;
const DISGUISE = new RegExp(`(${PADDING.source}|${UNSEEN.source})`, 'u');
const MOST_BLANK_LINES = 2;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

function inWords(disguise: string): string {
  if (PADDING.test(disguise)) return counted(disguise.length, disguise.includes('\t') ? 'blank' : 'space');
  return [...disguise].map((mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`).join('');
}

function partsOf(line: string): CodePart[] {
  return line
    .replace(/\r?\n$/, '')
    .split(DISGUISE)
    .map((text, index) => (index % 2 ? { text: inWords(text), standsIn: true } : { text, standsIn: false }))
    .filter(({ text }) => text);
}

export function splitLines(code: string): string[] {
  return code.split(LINE_ENDS);
}

/** A script for reading. Padding is counted instead of drawn, so that it cannot pass for the script's end. */
export function codeLines(lines: readonly string[]): CodeLine[] {
  const shown: CodeLine[] = [];
  for (let index = 0; index < lines.length;) {
    let blanks = 0;
    while (lines[index + blanks]?.trim() === '') blanks++;
    const folds = blanks > MOST_BLANK_LINES;
    const parts = folds ? [{ text: counted(blanks, 'blank line'), standsIn: true }] : partsOf(lines[index] ?? '');
    shown.push({ number: index + 1, parts });
    index += folds ? blanks : 1;
  }
  return shown;
}
