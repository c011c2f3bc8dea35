import { ask, EVENTS, tell, type Work } from '../page-world/channel';
import { isChanged, isField } from '../survey/fields';
import type { Secrets } from '../survey/secrets';

/** A sample of how busy the page is. The worker keeps the clock, since a hidden tab's timers crawl. */
export interface Pulse {
  /** Changes since the watch began. */
  readonly changes: number;
  /** Milliseconds since the last of them, or since the watch began. */
  readonly stillFor: number;
  /** Its scripts are waiting for a short timer, a frame or an answer. */
  readonly working: boolean;
  /** The requests that they were seen to make. */
  readonly requests: number;
  /** Something is fading or sliding into place. */
  readonly animating: boolean;
  /** The page is about to go elsewhere, or has begun to load another document. */
  readonly leaving: boolean;
  readonly loading: boolean;
  /** It is parsed, but its scripts have not all run, or have drawn nothing yet. */
  readonly starting: boolean;
}

const ENTRANCE = /^(?:opacity|transform|translate|scale|height|maxHeight|visibility)$/;
const ENTRANCE_MS = 600;

/** How long after its first byte a document may be taken to be still starting. */
const STARTING_MS = 6_000;

/** A step that is cut short never says that it has ended. */
const WATCH_MS = 30_000;

function isEmptyShell(): boolean {
  return (
    window === top &&
    document.querySelector('script[src]') !== null &&
    document.body?.querySelector('a,button,input,canvas,img,svg,iframe') === null &&
    !document.body.innerText.trim()
  );
}

function isEntrance({ effect, playState }: Animation): boolean {
  if (playState !== 'running' || !(effect instanceof KeyframeEffect)) return false;
  const brief = Number(effect.getComputedTiming().endTime) <= ENTRANCE_MS;
  return brief && effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => ENTRANCE.test(property)));
}

/** Follows what happens in the document: always for input and secrets, and for every change while a step settles. */
export class Activity {
  /** Someone has put input into this document. Only loading another one shows that it was sent. */
  #edited: boolean;
  /** A sign-in form's input counts only until the form goes, which is how an application shows that it was sent. */
  readonly #signInFields = new Set<Element>();
  mutations = 0;
  /** Nodes or text changed, not only attributes such as a focus class. */
  rewritten = false;
  #events = 0;
  #changedAt = 0;
  #leaving = false;
  #departing = false;
  readonly #queued = new Set<Event>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #observer = new MutationObserver((records) => {
    this.mutations++;
    this.#changedAt = performance.now();
    this.rewritten ||= records.some(({ type }) => type !== 'attributes');
  });

  constructor(secrets: Secrets) {
    // The person may have typed before the tab was shared. Script-filled fields look the same, so this errs towards asking.
    const fields = [...document.querySelectorAll('input:not([type=hidden]),textarea,select')];
    this.#edited =
      navigator.userActivation.hasBeenActive &&
      (fields.some(
        (field) =>
          isChanged(field) || (field as HTMLInputElement).value === document.activeElement?.getAttribute('value'),
      ) ||
        document.querySelector('[contenteditable]:not(:empty)') !== null);

    addEventListener('input', (event) => (this.noteInput(event.composedPath()[0]), this.#noteEvent()), true);
    addEventListener('focusout', (event) => learnFrom(event, secrets), true);
    addEventListener('submit', (event) => this.#awaitQueued(event), true);
    navigation.addEventListener('navigate', (event) => {
      this.#leaving ||= !event.destination.sameDocument;
      this.#departing = false;
      if (!document.hidden) this.#awaitQueued(event);
    });
    new MutationObserver((records) => {
      for (const { target, oldValue } of records)
        if (oldValue?.toLowerCase() === 'password') secrets.mark(target as Element);
    }).observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
  }

  get unsent(): boolean {
    return this.#edited || [...this.#signInFields].some((field) => field.isConnected);
  }

  noteInput(field: EventTarget | undefined): void {
    const isSignIn = field instanceof HTMLInputElement && field.form?.querySelectorAll('[type=password]').length === 1;
    if (isSignIn) this.#signInFields.add(field);
    else this.#edited = true;
  }

  watch(shadowRoots: readonly ShadowRoot[] = []): void {
    this.mutations = this.#events = 0;
    this.#leaving = this.#departing = this.rewritten = false;
    this.#changedAt = performance.now();
    addEventListener('scroll', this.#noteEvent, { capture: true, passive: true });
    tell(window, EVENTS.followWork, true);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.rest(), WATCH_MS);
    for (const root of [document, ...shadowRoots]) {
      this.#observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    }
  }

  /** A move in the tab's history gives no sign in the page until Chrome has begun it. */
  expectDeparture(): void {
    this.#departing = true;
  }

  rest(): void {
    this.#observer.disconnect();
    removeEventListener('scroll', this.#noteEvent, true);
    tell(window, EVENTS.followWork, false);
    clearTimeout(this.#timer);
  }

  pulse(): Pulse {
    const loading = document.readyState === 'loading';
    const work = ask(window, EVENTS.askWork, EVENTS.work) as Partial<Work> | null | undefined;
    return {
      changes: this.mutations + this.#events,
      stillFor: performance.now() - this.#changedAt,
      // A hidden tab's timers crawl, and it has no frames.
      working: Number(work?.answers) > 0 || (Number(work?.tasks) > 0 && !document.hidden),
      requests: Number(work?.requests) || 0,
      // Asking makes Chrome work out every style, which a page that is still being parsed would pay for again.
      animating: !document.hidden && !loading && document.getAnimations().some(isEntrance),
      leaving: this.#leaving || this.#departing || [...this.#queued].some((event) => !event.defaultPrevented),
      loading,
      starting: performance.now() < STARTING_MS && (document.readyState !== 'complete' || isEmptyShell()),
    };
  }

  /**
   * Sending a form and telling of a new fragment are tasks of their own, which Chrome holds back after input until it has
   * drawn a frame. The second timer is queued behind them.
   */
  #awaitQueued(event: Event): void {
    this.#queued.add(event);
    setTimeout(() => setTimeout(() => this.#queued.delete(event)));
  }

  readonly #noteEvent = (): void => {
    this.#events++;
    this.#changedAt = performance.now();
  };
}

/** A page may swap a password field for a plain one, and then only the value gives the new field away. */
function learnFrom(event: Event, secrets: Secrets): void {
  const [field] = event.composedPath();
  if (field instanceof Element && isField(field) && field.type === 'password') secrets.holdsSecret(field, '');
}
