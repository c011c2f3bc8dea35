import { identityOf, leadIn, scopeText, steady } from './context';
import type { Control, Scope, Survey } from './parts';

interface Holder {
  readonly ref: number;
  readonly identity: string;
  readonly context: string;
  readonly inRow: boolean;
}

/**
 * A ref names a thing, not a node. It moves to a new node when the same row is built again,
 * and it dies when its node is reused for another row.
 */
export class Refs {
  /** Counted by the worker across a tab's documents, so that no ref is given twice. */
  next = 1;
  /** The control just clicked. Text beside it, such as a counter, may change without its becoming another thing. */
  clicked: Element | undefined;
  readonly #holders = new WeakMap<Element, Holder>();
  readonly #moved = new WeakSet<Holder>();
  #previous: Holder[] = [];

  assign(survey: Survey): void {
    const kept = new Set<Holder>();
    const newcomers: Control[] = [];
    for (const control of survey.controls) {
      const holder = this.#holders.get(control.element);
      if (holder && !this.#moved.has(holder) && this.#isSame(holder, control, survey)) {
        control.ref = holder.ref;
        kept.add(holder);
      } else newcomers.push(control);
    }
    if (newcomers.length)
      this.#admit(
        newcomers,
        this.#previous.filter((holder) => !kept.has(holder)),
      );
    this.#previous = survey.controls.map((control) => {
      const holder = {
        ref: control.ref,
        identity: identityOf(control),
        context: steady(control.context),
        inRow: control.inRow,
      };
      this.#holders.set(control.element, holder);
      return holder;
    });
  }

  #admit(newcomers: readonly Control[], orphans: readonly Holder[]): void {
    const keyOf = (control: Control): string => `${identityOf(control)}\n${steady(control.context)}`;
    const left = Map.groupBy(orphans, ({ identity, context }) => `${identity}\n${context}`);
    const arrived = left.size ? Map.groupBy(newcomers, keyOf) : undefined;
    for (const control of newcomers) {
      const key = arrived && keyOf(control);
      const [orphan, rival] = (key && arrived.get(key)?.length === 1 && left.get(key)) || [];
      if (orphan && !rival) this.#moved.add(orphan);
      control.ref = orphan && !rival ? orphan.ref : this.next++;
    }
  }

  #isSame(holder: Holder, control: Control, { parts }: Survey): boolean {
    if (holder.identity !== identityOf(control)) return false;
    if (holder.context === control.context || holder.context === steady(control.context)) return true;
    // Twins coming or going change which box counts as the row, though nothing in it changed.
    if (!holder.inRow)
      return (control.element === this.clicked && !control.inRow) || holder.context === steady(leadIn(parts, control));
    for (let scope: Scope | undefined = control.scope; scope; scope = scope.parent) {
      if (steady(scopeText(parts, scope)) === holder.context) return true;
    }
    return false;
  }
}
