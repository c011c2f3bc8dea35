import { isRefusal, randomHex, refuse, type Refusal } from '@sitebridge/protocol';
import { describe } from '../reading/outline';
import { heading } from '../reading/summary';
import { isDisabled } from '../survey/fields';
import type { Survey } from '../survey/parts';
import type { Surveyor } from '../survey/surveyor';
import { examine, type Examined } from './inspect';
import { intentOf, type Intent } from './intent';
import type { Pointer } from './pointer';
import { subjectAt, subjectOf, type Subject, type TargetStep } from './subject';

const SEALS_KEPT = 600;
const CHANGED = refuse(
  'stale_target',
  'The target or its form changed before the step could run, so nothing was done. Read the page again.',
);

export interface Inspection extends Omit<Examined, 'basis'>, Pick<Intent, 'satisfied' | 'accept'> {
  /** Equal for as long as the target and the values around it are. */
  readonly seal: string;
  /** Zero for something that is not a control. */
  readonly ref: number;
  readonly page: { readonly title: string; readonly url: string };
  /** The page can carry the step out alone, with no pointer or keyboard. */
  readonly direct: boolean;
  readonly byCoordinates: boolean;
  readonly opensTab: boolean;
  readonly expanded: boolean;
}

export interface Resolved extends Subject {
  readonly inspection: Inspection;
  readonly survey: Survey;
  readonly intent: Intent;
  /** Where a drag ends. */
  readonly destination?: Subject;
}

/** Resolves steps against the page, and seals what it finds. */
export class Inspector {
  /** What showed an option's text before its dropdown was opened. */
  shownBefore = new Set<Element>();
  readonly #seals = new Map<string, { readonly seal: string; readonly element: WeakRef<Element> }>();

  constructor(
    private readonly surveyor: Surveyor,
    private readonly pointer: Pointer,
    private readonly cutFields: WeakSet<Element>,
  ) {}

  /** `later`: steps before this one may yet enable its target, or give it the option or phrase that it wants. */
  resolve(step: TargetStep, later = false): Resolved | Refusal {
    const { secrets } = this.surveyor;
    const survey = this.surveyor.glance();
    const subject = subjectOf(step, survey, this.pointer, this.shownBefore);
    if (isRefusal(subject)) return subject;
    const { control, point } = subject;
    const destination = step.do === 'drag' ? subjectAt(survey, step.value, this.pointer) : undefined;
    if (isRefusal(destination)) return destination;
    const onlyLooks = step.do === 'hover' || step.do === 'highlight' || step.do === 'scroll_into_view';
    if (!later && !onlyLooks && isDisabled(control.element)) {
      return refuse('target_disabled', `${describe(control)} is disabled. See what the page needs first.`);
    }
    let intent = intentOf(step, control, secrets, this.cutFields.has(control.element));
    if (
      isRefusal(intent) &&
      later &&
      (step.do === 'select' || step.do === 'replace') &&
      intent.code === 'value_rejected'
    ) {
      intent = { from: step.do === 'replace' ? step.find : undefined, to: step.value, apply: () => undefined };
    }
    if (isRefusal(intent)) return intent;

    const clicks = step.do === 'click' || step.do === 'check' || step.do === 'dismiss' || step.do === 'option';
    const presses = clicks
      ? 'click'
      : step.do === 'press' && /enter|return|space|^ $/i.test(step.value)
        ? 'key'
        : undefined;
    const { facts, view, basis } = examine(control, survey, secrets, intent, presses);
    const onto =
      destination &&
      [describe(destination.control), destination.point && `at ${step.do === 'drag' && step.value}`].join(' ').trim();
    const inspection: Inspection = {
      facts: onto ? { ...facts, text: `${facts.text} ${onto}` } : facts,
      view: {
        ...view,
        target: point ? `${view.target} at ${point.x},${point.y}` : view.target,
        destination: onto ?? view.destination,
      },
      seal: this.#seal(
        JSON.stringify([basis, view.target, intent.to, onto, destination?.control.ref]),
        control.surface,
      ),
      ref: point ? 0 : control.ref,
      page: heading(secrets),
      satisfied: intent.satisfied,
      accept: intent.accept,
      direct: intent.apply !== undefined,
      byCoordinates: point !== undefined,
      expanded: control.element.getAttribute('aria-expanded') === 'true',
      opensTab: control.element.matches('a[target=_blank]'),
    };
    return { ...subject, inspection, survey, intent, destination };
  }

  /** The same as before, or a refusal. */
  confirm(step: TargetStep, seal: string): Resolved | Refusal {
    const resolved = this.resolve(step);
    return isRefusal(resolved) || resolved.inspection.seal === seal ? resolved : CHANGED;
  }

  elementsOf(seals: readonly string[]): Element[] {
    const kept = [...this.#seals.values()];
    return seals.flatMap((wanted) => kept.find(({ seal }) => wanted.startsWith(seal))?.element.deref() ?? []);
  }

  /** A random name for the values, since even a hash of a short secret would give it away. */
  #seal(basis: string, element: Element): string {
    const seal = this.#seals.get(basis)?.seal ?? randomHex(8);
    this.#seals.delete(basis);
    this.#seals.set(basis, { seal, element: new WeakRef(element) });
    for (const oldest of this.#seals.keys()) if (this.#seals.size > SEALS_KEPT) this.#seals.delete(oldest);
    return seal;
  }
}
