import type { Keystroke } from '@sitebridge/policy';
import { isRefusal, refuse, type FileContent, type Refusal } from '@sitebridge/protocol';
import { describe } from '../reading/outline';
import type { Reader } from '../reading/reader';
import { isChecked, valueOf } from '../survey/fields';
import { overlaps, viewport } from '../survey/look';
import type { Control } from '../survey/parts';
import type { Surveyor } from '../survey/surveyor';
import { textsNamed } from '../targets';
import type { Activity } from './activity';
import { covered } from './cover';
import { caretToEnd, takeFocus } from './fill';
import { mimicKey } from './gestures';
import type { Inspector, Resolved } from './inspector';
import { invalidNotes } from './invalid';
import type { Point, Pointer } from './pointer';
import { focusedElement, type Subject, type TargetStep } from './subject';

export interface Aim {
  readonly point: Point;
  /** Where a drag ends. */
  readonly to?: Point;
  /** The browser's own drag and drop takes the mouse away from the debugger, so it is done by script. */
  readonly scriptOnly: boolean;
}

/** What the page made of a step. */
export interface Aftermath {
  readonly notes: string[];
  /** The step did not take. */
  readonly refusal?: Refusal;
  /** The browser held a form back. */
  readonly invalid: boolean;
}

interface Expectation {
  readonly control: Control;
  readonly before: string | undefined;
  readonly wanted: string;
}

function stateOf(element: Element): string | undefined {
  const checked = isChecked(element);
  return checked === undefined ? valueOf(element) : checked ? 'checked' : 'not checked';
}

/** Acts only on what was inspected. */
export class Actor {
  readonly #invalid = new Set<EventTarget | null>();
  #expectation: Expectation | undefined;
  #typingInto: Element | undefined;

  constructor(
    private readonly surveyor: Surveyor,
    private readonly inspector: Inspector,
    private readonly reader: Reader,
    private readonly activity: Activity,
    private readonly pointer: Pointer,
  ) {
    addEventListener('invalid', ({ target }) => this.#invalid.add(target), true);
  }

  /** Gets ready for the pointer, and says where it is to go. */
  aim(step: TargetStep, seal: string): Aim | Refusal {
    const resolved = this.#begin(step, seal);
    if (isRefusal(resolved)) return resolved;
    const { control, survey, destination, intent } = resolved;
    const point = resolved.point ?? this.pointer.locate(control, survey.controls);
    if (point instanceof Element) return covered(control, point, survey);
    const to = destination && centreOf(destination);
    if (destination && !to)
      return refuse('target_covered', 'The two ends of the drag are not in view together. Scroll, or drag in stages.');
    if (step.do === 'select')
      this.inspector.shownBefore = new Set(textsNamed(survey, step.value).map(({ element }) => element));
    if (step.do === 'check') this.#expect(control, intent.to);
    this.pointer.aim(
      control,
      point,
      () => this.activity.mutations === 0 || !isRefusal(this.inspector.confirm(step, seal)),
    );
    this.surveyor.refs.clicked = control.element;
    return { point, to, scriptOnly: to !== undefined && control.element.closest('[draggable=true]') !== null };
  }

  /** Gets ready for the keyboard. */
  focus(step: TargetStep, seal: string): Refusal | null {
    const resolved = this.#begin(step, seal);
    if (isRefusal(resolved)) return resolved;
    const element = (this.#typingInto = resolved.control.element as HTMLElement);
    if (element.contains(focusedElement(this.pointer.shadowRootOf))) return null;
    const cover = this.#cover(resolved);
    if (cover) return cover;
    if (!takeFocus(element))
      return refuse('wrong_target', `${describe(resolved.control)} does not take the keyboard. Click it first.`);
    caretToEnd(element);
    return null;
  }

  /** Whether keys may go on being sent: a page can move the focus between two of them, to a button or a secret field. */
  mayType(): boolean {
    return this.#typingInto?.contains(focusedElement(this.pointer.shadowRootOf)) ?? false;
  }

  mimicKey(stroke: Keystroke): void {
    mimicKey(focusedElement(this.pointer.shadowRootOf) as HTMLElement, stroke);
  }

  /** Carries out a step that needs neither pointer nor keyboard. */
  apply(step: TargetStep, seal: string, file?: FileContent): Refusal | null {
    const resolved = this.#begin(step, seal);
    if (isRefusal(resolved)) return resolved;
    const { control, intent } = resolved;
    // A styled dropdown or file field hides behind a picture of itself, so only text needs a clear way.
    const cover = step.do === 'fill' || step.do === 'replace' ? this.#cover(resolved) : undefined;
    if (cover) return cover;
    if (step.do === 'replace')
      this.#expect(
        control,
        valueOf(control.element)?.replace(step.find, () => step.value),
      );
    else this.#expect(control, intent.to);
    if (step.do !== 'scroll_into_view') this.activity.noteInput(control.element);
    intent.apply?.(file);
    return null;
  }

  /** The control still has its old value. A framework may put that back for a moment before it draws the new one. */
  get awaitsValue(): boolean {
    const { control, before, wanted } = this.#expectation ?? {};
    const isTaken = before === '' && this.activity.rewritten;
    return !!control?.element.isConnected && before !== wanted && !isTaken && stateOf(control.element) === before;
  }

  aftermath(): Aftermath {
    const notes = invalidNotes(this.#invalid, this.surveyor);
    const outcome = { notes, invalid: notes.length > 0 && !this.#expectation };
    const expected = this.#expectation;
    this.#invalid.clear();
    this.#expectation = undefined;
    this.pointer.release();
    const now = expected?.control.element.isConnected ? stateOf(expected.control.element) : undefined;
    if (!expected || now === undefined || now === expected.wanted) return outcome;
    const what = describe(expected.control);
    // A field that is emptied as the page takes its value, like a "new item" box, has not refused it.
    const taken = now !== expected.before || (now === '' && this.activity.rewritten);
    if (taken)
      return {
        ...outcome,
        notes: [...notes, now ? `The page changed the value of ${what}.` : `The page emptied ${what} again.`],
      };
    return {
      ...outcome,
      refusal: refuse(
        'value_rejected',
        `The page did not keep the new value of ${what}. See what it says, or try another.`,
      ),
    };
  }

  #expect(control: Control, wanted: string | undefined): void {
    if (wanted !== undefined)
      this.#expectation = { control, before: stateOf(control.element), wanted: wanted.replace(/\r\n?/g, '\n') };
  }

  /** A label or an icon that floats over a field is part of it. */
  #cover({ control, survey }: Resolved): Refusal | undefined {
    const hit = this.pointer.locate(control, survey.controls);
    const isPart =
      hit instanceof Element &&
      hit !== document.body &&
      getComputedStyle(hit).position !== 'fixed' &&
      control.element.parentElement?.contains(hit);
    return hit instanceof Element && !isPart ? covered(control, hit, survey) : undefined;
  }

  #begin(step: TargetStep, seal: string): Resolved | Refusal {
    const resolved = this.inspector.confirm(step, seal);
    if (isRefusal(resolved)) return resolved;
    this.#invalid.clear();
    this.#expectation = undefined;
    this.reader.baseline(resolved.survey);
    this.activity.watch(resolved.survey.shadowRoots);
    return resolved;
  }
}

function centreOf({ control, point }: Subject): Point | undefined {
  const box = control.surface.getBoundingClientRect();
  return (
    point ??
    (overlaps(box, viewport())
      ? { x: box.left + box.width / 2, y: Math.min(box.top + box.height / 2, innerHeight - 2) }
      : undefined)
  );
}
