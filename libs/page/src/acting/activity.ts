import { isChanged, isField } from '../survey/fields';
import type { Secrets } from '../survey/secrets';

/** A sample of how busy the page is. The worker keeps the clock, since a hidden tab's timers crawl. */
export interface Pulse {
  /** Changes since the watch began. */
  readonly changes: number;
  /** Something is fading or sliding into place. */
  readonly animating: boolean;
  /** The page has begun to load another document. */
  readonly leaving: boolean;
  readonly loading: boolean;
}

const ENTRANCE = /^(?:opacity|transform|translate|scale|height|maxHeight|visibility)$/;
const ENTRANCE_MS = 600;

function isEntrance({ effect, playState }: Animation): boolean {
  if (playState !== 'running' || !(effect instanceof KeyframeEffect)) return false;
  const brief = Number(effect.getComputedTiming().endTime) <= ENTRANCE_MS;
  return brief && effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => ENTRANCE.test(property)));
}

/** Follows what happens in the document: always for input and secrets, and for every change while a step settles. */
export class Activity {
  /** Someone has put input into this document. Only loading another one shows that it was sent. */
  unsent: boolean;
  mutations = 0;
  /** Nodes or text changed, not only attributes such as a focus class. */
  rewritten = false;
  #events = 0;
  #leaving = false;
  readonly #observer = new MutationObserver((records) => {
    this.mutations++;
    this.rewritten ||= records.some(({ type }) => type !== 'attributes');
  });

  constructor(secrets: Secrets) {
    // The person may have typed before the tab was shared. Script-filled fields look the same, so this errs towards asking.
    const fields = [...document.querySelectorAll('input:not([type=hidden]),textarea,select')];
    this.unsent =
      navigator.userActivation.hasBeenActive &&
      (fields.some(
        (field) =>
          isChanged(field) || (field as HTMLInputElement).value === document.activeElement?.getAttribute('value'),
      ) ||
        document.querySelector('[contenteditable]:not(:empty)') !== null);

    addEventListener('input', () => ((this.unsent = true), this.#events++), true);
    addEventListener('scroll', () => this.#events++, { capture: true, passive: true });
    addEventListener('focusout', (event) => learnFrom(event, secrets), true);
    navigation.addEventListener('navigate', ({ destination }) => (this.#leaving ||= !destination.sameDocument));
    new MutationObserver((records) => {
      for (const { target, oldValue } of records)
        if (oldValue?.toLowerCase() === 'password') secrets.mark(target as Element);
    }).observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
  }

  watch(shadowRoots: readonly ShadowRoot[] = []): void {
    this.mutations = this.#events = 0;
    this.#leaving = this.rewritten = false;
    for (const root of [document, ...shadowRoots]) {
      this.#observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    }
  }

  rest(): void {
    this.#observer.disconnect();
  }

  pulse(): Pulse {
    return {
      changes: this.mutations + this.#events,
      animating: !document.hidden && document.getAnimations().some(isEntrance),
      leaving: this.#leaving,
      loading: document.readyState === 'loading',
    };
  }
}

/** A page may swap a password field for a plain one, and then only the value gives the new field away. */
function learnFrom(event: Event, secrets: Secrets): void {
  const [field] = event.composedPath();
  if (field instanceof Element && isField(field) && field.type === 'password') secrets.holdsSecret(field, '');
}
