import { isRefusal, randomHex, refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import { describe } from '../reading/outline';
import type { Reader } from '../reading/reader';
import { heading } from '../reading/summary';
import { isDisabled, optionLabel, valueOf } from '../survey/fields';
import type { Control, Survey } from '../survey/parts';
import type { Surveyor } from '../survey/surveyor';
import { findControl } from '../targets';
import type { Activity } from './activity';
import { covered } from './cover';
import { checkFill, fill } from './fill';
import { examine, type Examined } from './inspect';
import { invalidNotes } from './invalid';
import type { Point, Pointer } from './pointer';
import { findOptions, select } from './select';

const SEALS_KEPT = 100;
const CHANGED = refuse(
  'stale_target',
  'The target or its form changed before the step could run, so nothing was done. Read the page again.',
);

export type TargetStep = StepOf<'click' | 'fill' | 'select'>;

export interface Inspection extends Omit<Examined, 'basis'> {
  /** Equal for as long as the target and the values around it are. */
  readonly seal: string;
  readonly page: { readonly title: string; readonly url: string };
  readonly unsent: boolean;
}

interface Resolved extends Inspection {
  readonly control: Control;
  readonly survey: Survey;
  readonly options: readonly HTMLOptionElement[];
}

/** Resolves a step's target, and acts only on what was inspected. */
export class Actor {
  readonly #seals = new Map<string, string>();
  readonly #invalid = new Set<EventTarget | null>();
  #filled: { readonly control: Control; readonly before: string | undefined; readonly wanted: string } | undefined;

  constructor(
    private readonly surveyor: Surveyor,
    private readonly reader: Reader,
    private readonly activity: Activity,
    private readonly pointer: Pointer,
  ) {
    addEventListener('invalid', ({ target }) => this.#invalid.add(target), true);
  }

  inspect(step: TargetStep): Inspection | Refusal {
    const resolved = this.#resolve(step);
    if (isRefusal(resolved)) return resolved;
    const { facts, view, seal, page, unsent } = resolved;
    return { facts, view, seal, page, unsent };
  }

  /** Gets ready for a click, and says where it is to go. */
  aim(connection: string, step: StepOf<'click'>, seal: string): Point | Refusal {
    const resolved = this.#begin(connection, step, seal);
    if (isRefusal(resolved)) return resolved;
    const { control, survey } = resolved;
    const point = this.pointer.locate(control, survey.controls);
    if (point instanceof Element) return covered(control, point, survey);
    const stillValid = (): boolean => this.activity.mutations === 0 || !isRefusal(this.#resolve(step, seal));
    this.pointer.aim(control, point, stillValid);
    this.surveyor.refs.clicked = control.element;
    return point;
  }

  edit(connection: string, step: StepOf<'fill' | 'select'>, seal: string): Refusal | null {
    const resolved = this.#begin(connection, step, seal);
    if (isRefusal(resolved)) return resolved;
    const { control, survey, options, view } = resolved;
    const { element } = control;
    // A styled dropdown hides its native one behind a picture of it, so only typing needs a clear way.
    const point = step.do === 'fill' && this.pointer.locate(control, survey.controls);
    if (point instanceof Element && !control.scope.element.contains(point)) return covered(control, point, survey);
    this.#filled = { control, before: valueOf(element), wanted: view.to ?? '' };
    if (step.do === 'select') select(element as HTMLSelectElement, options);
    else fill(element as HTMLElement, step.value);
    this.activity.unsent = true;
    return null;
  }

  /** What the page made of the last step, once it has settled. */
  aftermath(): { notes: string[]; refusal?: Refusal } {
    const notes = invalidNotes(this.#invalid, this.surveyor);
    const filled = this.#filled;
    this.#invalid.clear();
    this.#filled = undefined;
    this.pointer.release();
    const now = filled?.control.element.isConnected ? valueOf(filled.control.element) : undefined;
    if (!filled || now === undefined || now === filled.wanted.replace(/\r\n?/g, '\n')) return { notes };
    const what = describe(filled.control);
    // A field that is emptied as the page takes its value, like a "new item" box, has not refused it.
    if (now !== filled.before || this.activity.mutations > 0)
      return { notes: [...notes, `The page changed the value of ${what}.`] };
    return {
      notes,
      refusal: refuse('value_rejected', `The page did not keep the value in ${what}. Try another form of it.`),
    };
  }

  #begin(connection: string, step: TargetStep, seal: string): Resolved | Refusal {
    const resolved = this.#resolve(step, seal);
    if (isRefusal(resolved)) return resolved;
    this.#invalid.clear();
    this.reader.baseline(connection, resolved.survey);
    this.activity.watch(resolved.survey.shadowRoots);
    return resolved;
  }

  #resolve(step: TargetStep, expectedSeal?: string): Resolved | Refusal {
    const { secrets } = this.surveyor;
    const survey = this.surveyor.survey();
    const control = findControl(survey, step.target);
    if (isRefusal(control)) return control;
    if (isDisabled(control.element))
      return refuse('target_disabled', `${describe(control)} is disabled. See what the page needs first.`);
    const wasCut = this.reader.cutFields.has(control.element);
    const options =
      step.do === 'select'
        ? findOptions(control, step.value, secrets)
        : step.do === 'fill'
          ? (checkFill(control, step.value, wasCut, secrets) ?? [])
          : [];
    if (isRefusal(options)) return options;
    const to =
      step.do === 'select'
        ? secrets.text(options.map(optionLabel).join('\n'))
        : step.do === 'fill'
          ? step.value
          : undefined;
    const { facts, view, basis } = examine(control, survey, secrets, to);
    const seal = this.#seal(basis + options.map(({ value }) => value).join('\n'));
    if (expectedSeal !== undefined && seal !== expectedSeal) return CHANGED;
    return { facts, view, seal, page: heading(secrets), unsent: this.activity.unsent, control, survey, options };
  }

  /** A random name for the values, since even a hash of a short secret would give it away. */
  #seal(basis: string): string {
    const seal = this.#seals.get(basis) ?? randomHex(8);
    this.#seals.delete(basis);
    this.#seals.set(basis, seal);
    for (const oldest of this.#seals.keys()) if (this.#seals.size > SEALS_KEPT) this.#seals.delete(oldest);
    return seal;
  }
}
