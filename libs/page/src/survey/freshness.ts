/** Long enough to span the calls of one step. Styles can change with no sign at all, so it is no longer. */
const LEASE_MS = 300;
const STIRRING_EVENTS = [
  'input',
  'change',
  'scroll',
  'resize',
  'focusin',
  'pointerover',
  'pointerdown',
  'keydown',
  'load',
  'transitionend',
  'animationend',
  'toggle',
];

/** Keeps a value for a moment, for as long as nothing stirs in the page. It watches the page only for that moment. */
export class Fresh<Value> {
  #value: Value | undefined;
  #until = 0;
  #lease: AbortController | undefined;
  readonly #observer = new MutationObserver(() => this.drop());

  get(): Value | undefined {
    if (this.#observer.takeRecords().length || performance.now() > this.#until) this.drop();
    return this.#value;
  }

  keep(value: Value, shadowRoots: readonly ShadowRoot[]): void {
    this.drop();
    const lease = (this.#lease = new AbortController());
    [this.#value, this.#until] = [value, performance.now() + LEASE_MS];
    for (const root of [document, ...shadowRoots])
      this.#observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    for (const type of STIRRING_EVENTS)
      addEventListener(type, () => this.drop(), { capture: true, passive: true, signal: lease.signal });
    setTimeout(() => lease === this.#lease && this.drop(), LEASE_MS);
  }

  drop(): void {
    this.#value = undefined;
    this.#lease?.abort();
    this.#observer.disconnect();
  }
}
