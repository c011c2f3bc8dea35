import { WITHHELD } from '@sitebridge/policy';
import { BREAK, newRun, type Control, type Part, type Run } from './parts';

/** Collects a survey's parts. Text joins the open run, or the name of the control that it is inside. */
export class PartWriter {
  readonly parts: Part[] = [];
  /** The control whose content is being walked. */
  capturing: Control | undefined;
  /** Inside a table's row, where a line break would tear the row apart. */
  inRow = false;
  #run: Run | undefined;

  text(text: string, preformatted: boolean, selected: string, node?: Text): void {
    if (this.capturing) {
      this.capturing.shown += text;
      this.capturing.selected += selected;
      if (node) this.capturing.nodes.push(node);
      return;
    }
    const keepsLines = preformatted && !this.inRow;
    if (!this.#run || (keepsLines && !this.#run.preformatted)) {
      this.#run = newRun('', keepsLines, this.inRow);
      this.parts.push(this.#run);
    }
    this.#run.text += text;
    this.#run.selected += selected;
    if (node) this.#run.nodes.push(node);
  }

  generated(text: string): void {
    if (text) this.text(` ${text} `, false, '');
  }

  /** A heading whose text is all hidden would lend its mark to the next line. */
  dropEmptyHeading(start: number): void {
    const kinds = this.parts.slice(start).map(({ kind }) => kind);
    if (kinds.includes('mark') && !kinds.includes('run') && !kinds.includes('control'))
      this.parts[start + kinds.indexOf('mark')] = BREAK;
  }

  withhold(selected: boolean): void {
    const sofar = this.capturing?.shown ?? this.#run?.text;
    if (!sofar?.trimEnd().endsWith(WITHHELD)) this.text(WITHHELD, false, selected ? WITHHELD : '');
  }

  space(): void {
    const open = this.capturing ?? this.#run;
    if (open) this.text(' ', false, open.selected ? ' ' : '');
  }

  add(part: Part): void {
    this.endRun();
    this.parts.push(part);
  }

  endRun(): void {
    this.#run = undefined;
  }

  lineBreak(): void {
    if (this.capturing || this.inRow) this.space();
    else if (this.parts.at(-1) !== BREAK) this.add(BREAK);
  }
}
