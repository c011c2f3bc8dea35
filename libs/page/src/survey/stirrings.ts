/** Long enough to span a model's thinking between two calls. After it, the page is no longer watched. */
const LEASE_MS = 30_000;
/** With more than this to look at again, one walk of the whole page is quicker. */
const MOST_NOTED = 2_000;
/** They change a state that a style rule may ask about, on the element or from its later siblings. */
const STATE_EVENTS = ['input', 'change', 'focusin', 'focusout', 'toggle'];
const OWN_EVENTS = ['load', 'error', 'transitionend', 'transitioncancel', 'animationend', 'slotchange'];
const POINTER_EVENTS = ['pointerover', 'pointerout'];
const PAGE_EVENTS = ['hashchange', 'fullscreenchange'];

export interface Stirred {
  /** Nodes whose own text or list of children may differ. */
  readonly touched: Set<Node>;
  /** Nodes in which anything may differ. */
  readonly changed: Set<Node>;
  /** Elements in which, and in whose later siblings, anything may differ. */
  readonly restyled: Set<Element>;
}

function nothing(): Stirred {
  return { touched: new Set(), changed: new Set(), restyled: new Set() };
}

function rulesIn(sheet: CSSStyleSheet): number {
  try {
    return sheet.cssRules.length;
  } catch {
    // No script can read or edit another origin's rules.
    return -1;
  }
}

/** What every element's style rests on. Scripts add rules and sheets with no change to the document. */
function groundOf(roots: readonly (Document | ShadowRoot)[]): unknown[] {
  // Not the height, which Chrome's debugging bar changes, and on which few rules depend.
  const ground: unknown[] = [innerWidth, document.documentElement];
  for (const root of roots)
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets])
      ground.push(sheet, sheet.disabled, sheet.media.mediaText, rulesIn(sheet));
  return ground;
}

/** Notes where the page has changed since a survey, for as long as an AI app keeps asking. */
export class Stirrings {
  #stirred = nothing();
  #roots = new Set<Document | ShadowRoot>();
  #ground: unknown[] = [];
  #animated: Element[] = [];
  #lease: AbortController | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #observer = new MutationObserver((records) => this.#note(records));

  /** `onLost` is told when changes are no longer followed. */
  constructor(private readonly onLost: () => void) {}

  /** Follows these shadow roots too, and renews the lease. */
  follow(shadowRoots: readonly ShadowRoot[]): void {
    const known = this.#roots;
    const { signal } = (this.#lease ??= new AbortController());
    this.#roots = new Set([document, ...shadowRoots]);
    for (const root of this.#roots) if (!known.has(root)) this.#listen(root, signal);
    if (known.size !== this.#roots.size || shadowRoots.some((root) => !known.has(root)))
      this.#ground = groundOf([...this.#roots]);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.stop(), LEASE_MS);
  }

  noteChange(element: Element): void {
    this.#add('changed', element);
  }

  /** What has stirred since the last call. Undefined when that may be anything. */
  take(): Stirred | undefined {
    this.#note(this.#observer.takeRecords());
    const [stirred, before] = [this.#stirred, this.#ground];
    const now = groundOf([...this.#roots]);
    [this.#stirred, this.#ground] = [nothing(), now];
    // One that was running at the last look has moved on since, even if it has ended.
    for (const element of this.#animated) stirred.changed.add(element);
    this.#animated = document
      .getAnimations()
      .flatMap(({ effect, playState }) => (playState === 'running' && (effect as KeyframeEffect | null)?.target) || []);
    for (const element of this.#animated) stirred.changed.add(element);
    const isSameGround = now.length === before.length && now.every((item, index) => item === before[index]);
    return this.#lease && isSameGround ? stirred : undefined;
  }

  stop(): void {
    this.#lease?.abort();
    this.#observer.disconnect();
    clearTimeout(this.#timer);
    [this.#lease, this.#stirred, this.#roots] = [undefined, nothing(), new Set()];
    this.onLost();
  }

  #listen(root: Document | ShadowRoot, signal: AbortSignal): void {
    this.#observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    const options = { capture: true, passive: true, signal };
    const on = (types: readonly string[], kind: keyof Stirred): void => {
      for (const type of types) root.addEventListener(type, ({ target }) => this.#add(kind, target), options);
    };
    on(STATE_EVENTS, 'restyled');
    on(OWN_EVENTS, 'changed');
    on(POINTER_EVENTS, 'touched');
    if (root === document) for (const type of PAGE_EVENTS) addEventListener(type, () => this.stop(), { signal });
  }

  #note(records: readonly MutationRecord[]): void {
    for (const { type, target, addedNodes } of records) {
      this.#add(type === 'attributes' ? 'restyled' : 'touched', target);
      for (const node of addedNodes) if (node.nodeType === Node.ELEMENT_NODE) this.#add('changed', node);
    }
  }

  #add(kind: keyof Stirred, target: EventTarget | null): void {
    if (this.#lease && target && this.#stirred[kind].add(target as Element).size > MOST_NOTED) this.stop();
  }
}
