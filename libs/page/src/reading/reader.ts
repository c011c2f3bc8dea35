import { isRefusal, LIMITS, refusalLine, type ReadOptions, type Receipt } from '@sitebridge/protocol';
import type { FrameLines } from '../frames';
import { BREAK, newRun, type Control, type Part, type Scope, type Survey } from '../survey/parts';
import { firstInView } from '../survey/presence';
import type { Surveyor } from '../survey/surveyor';
import { findPart } from '../targets';
import { changedLines } from './changes';
import { findLines } from './find';
import { htmlLines } from './html';
import { outlineLines } from './outline';
import { Pager, type Slice } from './pager';
import { selectedText } from './selection';
import { heading, wallOf } from './summary';

const IN_BACKGROUND = ' The tab is in the background, where a page may not draw.';

interface Seen {
  readonly lines: readonly string[];
  readonly heading: string;
}

/** Turns surveys into replies, and remembers what each connection was last shown. */
export class Reader {
  /** The connection being served, and its view of this document's frames. Set for each call. */
  connection = '';
  frames: FrameLines = {};
  /** Fields whose value was shown cut short, and has not been read whole since. */
  readonly cutFields = new WeakSet<Element>();
  readonly #pager = new Pager();
  readonly #seen = new Map<string, Seen>();
  readonly #readWhole = new WeakSet<Element>();

  constructor(private readonly surveyor: Surveyor) {}

  read({ target, find, view, cursor, max_chars: max = LIMITS.defaultReadChars }: ReadOptions): Receipt {
    if (cursor) {
      const slice = this.#pager.next(cursor, max);
      return isRefusal(slice) ? { refusal: slice } : this.#receipt(slice, []);
    }
    const survey = this.surveyor.survey({ markup: view === 'html' });
    const found = target === undefined ? undefined : findPart(survey, target);
    if (isRefusal(found)) return { refusal: found };
    const parts = !found ? survey.parts : 'kind' in found ? [found] : survey.parts.slice(found.start, found.end);
    const lines = this.lines(parts, view, find !== undefined || parts[0] === found);
    if (find !== undefined) {
      const { matches, count } = findLines(lines, find);
      const wall = count ? undefined : wallOf(survey);
      return wall
        ? { refusal: wall }
        : this.show(
            matches.join('\n'),
            [
              `${count} matching${survey.partial.length ? ', in a partial page: a list or editor draws only what is in view' : ''}.`,
            ],
            max,
          );
    }
    if (found)
      return this.#receipt(
        this.#pager.first(lines.join('\n') + this.#address(found), max, () => this.#wasReadWhole(found)),
        [],
      );
    if (!view || view === 'outline') this.#remember(lines);
    return this.#wholePage(survey, lines, view, max);
  }

  selection(): Receipt {
    const text = selectedText(this.surveyor);
    if (isRefusal(text)) return { refusal: text };
    if (!text) return { notes: ['Nothing is selected. Ask the person to select some text in the tab.'] };
    return this.show(this.lines([newRun(text, true)]).join('\n'), []);
  }

  /** Any text of this page as a reply, with a cursor if it is long. */
  show(text: string, notes: readonly string[], max: number = LIMITS.defaultReadChars): Receipt {
    return this.#receipt(this.#pager.first(text, max), notes);
  }

  /** Notes the page as it is before a step, unless the connection has an older view to compare with. */
  baseline(survey?: Survey): void {
    if (!this.#seen.has(this.connection)) this.#remember(this.lines((survey ?? this.surveyor.glance()).parts));
  }

  /** What differs from the connection's last view. For a page that is new to it, that is the page. */
  changes(): Receipt {
    const survey = this.surveyor.survey();
    const before = this.#seen.get(this.connection);
    const lines = this.lines(survey.parts);
    const now = this.#remember(lines);
    const changed = before && changedLines(before.lines, lines);
    const moved = before?.heading !== now.heading;
    if (!changed) {
      const whole = this.#wholePage(survey, lines, 'outline', LIMITS.receiptChars);
      return moved ? whole : { ...whole, page: whole.page && { ...whole.page, heading: {} } };
    }
    if (!changed.length && !moved)
      return { notes: [`No change was seen on the page.${document.hidden ? IN_BACKGROUND : ''}`] };
    const { text, note } = this.#pager.first(changed.join('\n'), LIMITS.receiptChars);
    const notes = [...(moved ? ['Only the lines that changed are shown.'] : []), ...(note ? [note] : [])];
    return { notes, page: { text, ...(moved && { heading: heading(this.surveyor.secrets) }) } };
  }

  lines(parts: readonly Part[], view: ReadOptions['view'] = 'outline', whole = false): string[] {
    const { frames } = this;
    const { secrets } = this.surveyor;
    const onCut = (field: Element): unknown => this.#readWhole.has(field) || this.cutFields.add(field);
    return view === 'html'
      ? htmlLines(parts, secrets, frames)
      : outlineLines(parts, { secrets, frames, plain: view === 'text', whole, onCut });
  }

  #wholePage(survey: Survey, lines: readonly string[], view: ReadOptions['view'], max: number): Receipt {
    const wall = wallOf(survey);
    const notes = wall ? [refusalLine(wall)] : [];
    const hidden = survey.hiddenTexts.length;
    if (hidden) notes.push(`Left out: ${hidden} hidden ${hidden === 1 ? 'text' : 'texts'}.`);
    let text = lines.join('\n');
    const start = text.length > max ? startOfAttention(survey) : 0;
    if (start > 0) {
      text = [
        ...this.lines(survey.parts.slice(start), view),
        '(top of the page)',
        ...this.lines(survey.parts.slice(0, start), view),
      ].join('\n');
      notes.push('Starts at what is in view; the top of the page comes last.');
    }
    return this.show(text, notes, max);
  }

  #address(found: Control | Scope): string {
    const isLink = 'kind' in found && found.element instanceof HTMLAnchorElement && !found.isPrivate;
    return isLink ? ` ${this.surveyor.secrets.url((found.element as HTMLAnchorElement).href)}` : '';
  }

  #wasReadWhole({ element }: Control | Scope): void {
    this.#readWhole.add(element);
    this.cutFields.delete(element);
  }

  #remember(lines: readonly string[]): Seen {
    const seen = { lines, heading: document.title + location.href };
    this.#seen.set(this.connection, seen);
    return seen;
  }

  #receipt({ text, note }: Slice, notes: readonly string[]): Receipt {
    return { notes: note ? [...notes, note] : [...notes], page: { heading: heading(this.surveyor.secrets), text } };
  }
}

/** The start of an open dialog, or else of the first line in view on a scrolled page. */
function startOfAttention(survey: Survey): number {
  const { areas, parts } = survey;
  const dialog = areas.findLast(
    ({ role, start, end }) => role === 'dialog' && parts.slice(start, end).some(({ kind }) => kind === 'control'),
  );
  if (dialog) return dialog.start;
  const start = parts.lastIndexOf(BREAK, firstInView(survey));
  return parts.some(({ kind }, index) => index < start && kind === 'run') ? start : 0;
}
