import { WITHHELD } from '@sitebridge/policy';
import type { Look } from './look';
import { BREAK, newRun, type Control, type Part, type Run } from './parts';

/** Collects a survey's parts. Text joins the open run, or the name of the control that it is inside. */
export class PartWriter {
  readonly parts: Part[] = [];
  /** The control whose content is being walked. */
  capturing: Control | undefined;
  /** Inside a table's row, where a line break would tear the row apart. */
  inRow = false;
  #run: Run | undefined;

  text(text: string, preformatted: boolean, node?: Text, look?: Look): void {
    const written = this.capturing ?? this.#openRun(preformatted && !this.inRow);
    written.source += text;
    if (!node) return;
    written.sourceNodes.push(node);
    written.look ??= look;
  }

  generated(text: string): void {
    if (text) this.text(` ${text} `, false);
  }

  /** A heading whose text is all hidden would lend its mark to the next line. */
  dropEmptyHeading(start: number): void {
    const kinds = this.parts.slice(start).map(({ kind }) => kind);
    if (kinds.includes('mark') && !kinds.includes('run') && !kinds.includes('control'))
      this.parts[start + kinds.indexOf('mark')] = BREAK;
  }

  withhold(): void {
    const sofar = (this.capturing ?? this.#run)?.source;
    if (!sofar?.trimEnd().endsWith(WITHHELD)) this.text(WITHHELD, false);
  }

  space(): void {
    const open = this.capturing ?? this.#run;
    if (open) open.source += ' ';
  }

  add(part: Part): void {
    this.endRun();
    this.parts.push(part);
  }

  endRun(): void {
    const run = this.#run;
    if (run) run.source = run.preformatted ? run.source.trimEnd() : run.source.replace(/ {2,}/g, ' ').trim();
    this.#run = undefined;
  }

  lineBreak(): void {
    if (this.capturing || this.inRow) this.space();
    else if (this.parts[this.parts.length - 1] !== BREAK) this.add(BREAK);
  }

  #openRun(keepsLines: boolean): Run {
    if (this.#run && (!keepsLines || this.#run.preformatted)) return this.#run;
    const run = newRun('', keepsLines, this.inRow);
    this.add(run);
    return (this.#run = run);
  }
}
