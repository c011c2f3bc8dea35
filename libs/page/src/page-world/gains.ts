import { EVENTS, tell, type Gain } from './channel';
import type { Hooks } from './hooks';

const CLICK_TYPES = new Set(['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup']);
/** A tab that no AI app ever reads must not gather these without end. */
const UNREPORTED_KEPT = 20_000;

/** The elements with one kind of gain that the extension has not been told of. */
class Unreported {
  /** A weak reference costs the page more than adding a listener does, so they are made when it has time. */
  #recent: unknown[] = [];
  #older: WeakRef<Element>[] = [];
  readonly #whenIdle = requestIdleCallback.bind(window);

  constructor(private readonly gain: Gain) {}

  add(target: unknown): void {
    const recent = this.#recent;
    if (!recent.length) this.#whenIdle(() => this.#loosen());
    else if (recent[recent.length - 1] === target) return;
    if (recent.push(target) > 2 * UNREPORTED_KEPT) this.#recent = recent.slice(-UNREPORTED_KEPT);
  }

  /** One that is not in the document yet is kept for later. */
  report(): void {
    this.#loosen();
    this.#older = this.#older.filter((reference) => {
      const element = reference.deref();
      if (element?.isConnected) tell(element, EVENTS.gained, this.gain);
      return element?.isConnected === false;
    });
  }

  #loosen(): void {
    for (const target of this.#recent.splice(0)) if (target instanceof Element) this.#older.push(new WeakRef(target));
    if (this.#older.length > 2 * UNREPORTED_KEPT) this.#older = this.#older.slice(-UNREPORTED_KEPT);
  }
}

/** No API lists an element's listeners or announces a shadow root, so they are noted as they are added. */
export function noteGains(hooks: Hooks): void {
  const [listeners, shadows] = [new Unreported('listener'), new Unreported('shadow')];
  hooks.precede(EventTarget.prototype, 'addEventListener', (target, type) => {
    if (CLICK_TYPES.has(type as string)) listeners.add(target);
  });
  // React sets an empty `onclick` on each element that has an `onClick`.
  hooks.precede(HTMLElement.prototype, 'onclick', (target, handler) => handler && listeners.add(target));
  hooks.wrap(Element.prototype, 'attachShadow', (attach, host) => {
    const root = attach();
    if ((host as Element).isConnected) shadows.add(host);
    return root;
  });
  // In a tab that was shared after it loaded, these are all that can still be found.
  for (const element of document.querySelectorAll<HTMLElement>('div,span,li,td,tr,img,i'))
    if (element.onclick) listeners.add(element);

  hooks.hear(EVENTS.askGains, () => [listeners, shadows].forEach((unreported) => unreported.report()));
}
