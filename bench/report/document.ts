import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../e2e/support/gateway';

const DOCUMENT = join(ROOT, 'docs/performance.md');

function between(section: string) {
  return new RegExp(`(?<=<!-- ${section} -->\n)[^]*(?=<!-- /${section} -->)`);
}

/** On request, replaces one section of the document with what `write` makes of its present text. */
export function updateSection(section: string, write: (old: string) => string) {
  if (!process.env['BENCH_UPDATE_DOCS']) return;
  const text = readFileSync(DOCUMENT, 'utf8');
  if (!between(section).test(text)) throw new Error(`docs/performance.md has no section "${section}".`);
  writeFileSync(
    DOCUMENT,
    text.replace(between(section), (old) => `\n${write(old)}\n\n`),
  );
}

/** Prints a report. One that is complete may also replace its section of the document. */
export function publish(section: string, report: string, isComplete: boolean) {
  console.log(`\n${report}\n`);
  if (isComplete) updateSection(section, () => report);
}
