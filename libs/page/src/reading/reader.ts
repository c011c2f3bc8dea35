import { WITHHELD } from '@sitebridge/policy';
import { isRefusal, LIMITS, refuse, type ReadOptions, type Receipt } from '@sitebridge/protocol';
import { isField } from '../survey/fields';
import type { Control, Part, Scope, Survey } from '../survey/parts';
import type { Surveyor } from '../survey/surveyor';
import { findPart } from '../targets';
import { changedLines } from './changes';
import { findLines } from './find';
import { htmlLines } from './html';
import { outlineLines } from './outline';
import { Pager, type Slice } from './pager';
import { heading, isSignInPage } from './summary';

const SIGN_IN_NOTE = 'signed_out: This looks like a sign-in page. Ask the person to sign in, then go on.';

interface Seen {
  readonly lines: readonly string[];
  readonly heading: string;
}

/** Turns surveys into replies, and remembers what each connection was last shown. */
export class Reader {
  /** Fields whose value was shown cut short, and has not been read whole since. */
  readonly cutFields = new WeakSet<Element>();
  readonly #surveyor: Surveyor;
  readonly #pager = new Pager();
  readonly #seen = new Map<string, Seen>();
  readonly #readWhole = new WeakSet<Element>();

  constructor(surveyor: Surveyor) {
    this.#surveyor = surveyor;
  }

  read(
    connection: string,
    { target, find, view, cursor, max_chars: max = LIMITS.defaultReadChars }: ReadOptions,
  ): Receipt {
    if (cursor) {
      const slice = this.#pager.next(cursor, max);
      return isRefusal(slice) ? { refusal: slice } : this.#receipt(slice, []);
    }
    const survey = this.#surveyor.survey({ markup: view === 'html' });
    const found = target === undefined ? undefined : findPart(survey, target);
    if (isRefusal(found)) return { refusal: found };
    const parts = !found ? survey.parts : 'kind' in found ? [found] : survey.parts.slice(found.start, found.end);
    const lines = this.#lines(parts, view, find !== undefined || (found !== undefined && 'kind' in found));
    if (find !== undefined) {
      const { matches, count } = findLines(lines, find);
      return this.#receipt(this.#pager.first(matches.join('\n'), max), [
        `${count} matching ${count === 1 ? 'line' : 'lines'}.`,
      ]);
    }
    if (found)
      return this.#receipt(
        this.#pager.first(lines.join('\n') + this.#address(found), max, () => this.#wasReadWhole(found)),
        [],
      );
    if (!view || view === 'outline') this.#remember(connection, lines);
    return this.#wholePage(survey, lines, view, max);
  }

  /** Notes the page as it is before a step, unless the connection has an older view to compare with. */
  baseline(connection: string, survey: Survey): void {
    if (!this.#seen.has(connection)) this.#remember(connection, this.#lines(survey.parts));
  }

  /** What differs from the connection's last view. For a page that is new to it, that is the page. */
  changes(connection: string): Receipt {
    const survey = this.#surveyor.survey();
    const before = this.#seen.get(connection);
    const lines = this.#lines(survey.parts);
    const now = this.#remember(connection, lines);
    const changed = before && changedLines(before.lines, lines);
    if (!changed) return this.#wholePage(survey, lines, 'outline', LIMITS.receiptChars);
    const moved = before.heading !== now.heading;
    if (!changed.length && !moved) return { notes: ['No change was seen on the page.'] };
    const { text, note } = this.#pager.first(changed.join('\n'), LIMITS.receiptChars);
    const notes = [...(moved ? ['Only the lines that changed are shown.'] : []), ...(note ? [note] : [])];
    return { notes, page: { text, ...(moved && { heading: heading(this.#surveyor.secrets) }) } };
  }

  selection(): Receipt {
    const selection = getSelection();
    const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
    const survey = this.#surveyor.survey({ selection: range });
    const field = survey.controls.find(
      ({ element }) =>
        element.matches(':is(input,textarea,[contenteditable]):is(:focus,:has(:focus))') ||
        element === document.activeElement,
    );
    const inField = field && (isField(field.element) || (field.element as HTMLElement).isContentEditable);
    if (inField && field.secret)
      return { refusal: refuse('sensitive_field', 'The cursor is in a secret field, which is never read.') };
    const text = inField ? this.#selectedIn(field, selection) : selectedText(survey.parts);
    if (!text) return { notes: ['Nothing is selected. Ask the person to select some text in the tab.'] };
    const run = { kind: 'run', text, preformatted: true, inCell: false, selected: '' } as const;
    return this.#receipt(this.#pager.first(this.#lines([run]).join('\n'), LIMITS.defaultReadChars), []);
  }

  #selectedIn({ element }: Control, selection: Selection | null): string {
    const typed = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
    const whole = typed ? element.value : element.textContent;
    const selected = typed ? whole.slice(element.selectionStart ?? 0, element.selectionEnd ?? 0) : String(selection);
    const safe = this.#surveyor.secrets.text(whole);
    // A piece of a secret would not be recognised on its own.
    return safe === whole || safe.includes(selected) ? selected : safe.includes(WITHHELD) ? safe : '';
  }

  #wholePage(survey: Survey, lines: readonly string[], view: ReadOptions['view'], max: number): Receipt {
    const notes = isSignInPage(survey) ? [SIGN_IN_NOTE] : [];
    if (survey.hiddenTexts)
      notes.push(`Left out: ${survey.hiddenTexts} hidden ${survey.hiddenTexts === 1 ? 'text' : 'texts'}.`);
    let text = lines.join('\n');
    const start = text.length > max ? startOfAttention(survey) : 0;
    if (start > 0) {
      const [top, rest] = [survey.parts.slice(0, start), survey.parts.slice(start)].map((parts) =>
        this.#lines(parts, view),
      );
      text = [...(rest ?? []), '(top of the page)', ...(top ?? [])].join('\n');
      notes.push('Starts at what is in view; the top of the page comes last.');
    }
    return this.#receipt(this.#pager.first(text, max), notes);
  }

  #lines(parts: readonly Part[], view: ReadOptions['view'] = 'outline', whole = false): string[] {
    const { secrets } = this.#surveyor;
    const onCut = (field: Element): unknown => this.#readWhole.has(field) || this.cutFields.add(field);
    return view === 'html'
      ? htmlLines(parts, secrets)
      : outlineLines(parts, { secrets, plain: view === 'text', whole, onCut });
  }

  #address(found: Control | Scope): string {
    const isLink = 'kind' in found && found.element instanceof HTMLAnchorElement && !found.isPrivate;
    return isLink ? ` ${this.#surveyor.secrets.url((found.element as HTMLAnchorElement).href)}` : '';
  }

  #wasReadWhole({ element }: Control | Scope): void {
    this.#readWhole.add(element);
    this.cutFields.delete(element);
  }

  #remember(connection: string, lines: readonly string[]): Seen {
    const seen = { lines, heading: document.title + location.href };
    this.#seen.set(connection, seen);
    return seen;
  }

  #receipt({ text, note }: Slice, notes: readonly string[]): Receipt {
    return { notes: note ? [...notes, note] : [...notes], page: { heading: heading(this.#surveyor.secrets), text } };
  }
}

function selectedText(parts: readonly Part[]): string {
  const pieces = parts.map((part) =>
    part.kind === 'break' || part.kind === 'mark' ? '\n' : 'selected' in part ? part.selected : '',
  );
  return pieces
    .join('')
    .replace(/\s*\n\s*/g, '\n')
    .trim();
}

/** The start of an open dialog, or else of the first line in view on a scrolled page. */
function startOfAttention({ areas, parts, firstInView }: Survey): number {
  const dialog = areas.findLast(
    ({ role, start, end }) => role === 'dialog' && parts.slice(start, end).some(({ kind }) => kind === 'control'),
  );
  if (dialog) return dialog.start;
  const start = parts.findLastIndex((part, index) => part.kind === 'break' && index < (firstInView ?? 0));
  return parts.some(({ kind }, index) => index < start && kind === 'run') ? start : 0;
}
