import type { Receipt } from '@sitebridge/protocol';
import { Interruption } from '../interruption';
import type { Scope } from '../state/scope';
import { currentPage, type NoPage } from './current-page';
import { dialogIn } from './dialogs';
import { isUnderway, LOAD_MS } from './navigation';
import { Page, PAGE_GONE } from './page';
import type { Traffic } from './traffic';

const POLL_MS = 4;
/** Long enough for a framework to render after its event, and for a request that the step caused to show up. */
const QUIET_MS = 12;
/** After an answer from the server, the page still has to read it and render. */
const QUIET_AFTER_TRAFFIC_MS = 35;
/** How long a page that never stops changing is given. */
const RESTLESS_MS = 250;
/** An application that fetches as it starts does so in rounds, with pauses to render between them. */
const QUIET_AFTER_START_MS = 150;
const STARTING_MS = 4_000;
const ANIMATION_MS = 700;
const LEAVING_MS = 1_000;

export interface Patience {
  /** Whether to list what changed. Only a plan's last step does. */
  readonly reports: boolean;
  /** How long a step that shows nothing yet is given, for results that come from a timer. */
  readonly silentMs: number;
  /** Even a page that has changed is given all of that time, as the scroll itself is a change. */
  readonly waitsOut?: boolean;
}

export interface Settled {
  readonly page: Page | NoPage;
  readonly changes?: Receipt;
  /** Time ran out with no new document yet, or with one that is not fully parsed. */
  readonly stalled?: 'navigation' | 'loading';
}

/** Waits on evidence, which is requests, navigation and changes to the page, until a step's result is there to be seen. */
export class Settling {
  #start = 0;
  #page: Page | NoPage;
  #changes = 0;
  #lastChange = 0;
  #lastBusy = 0;
  /** The count of changes at which the page last looked the same as before the step. */
  #unchangedAt: number | undefined;
  #stale: boolean;
  #navigated = false;
  #arrived = 0;

  constructor(
    private readonly tabId: number,
    private readonly scope: Scope,
    private readonly traffic: Traffic,
    page: Page | NoPage | undefined,
    private readonly patience: Patience,
  ) {
    this.#page = page ?? {};
    this.#stale = !page;
  }

  /** The tab, or one of its frames, has a new document. */
  moved(): void {
    this.#stale = true;
  }

  async result(): Promise<Settled> {
    this.#start = this.#lastChange = this.#lastBusy = performance.now();
    this.traffic.expect();
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      try {
        const settled = await this.#look();
        if (settled) return settled;
      } catch (error) {
        if (!(error instanceof Interruption) || error.refusal !== PAGE_GONE || this.#elapsed() > LOAD_MS) throw error;
        this.moved();
      }
    }
  }

  #elapsed(): number {
    return performance.now() - this.#start;
  }

  async #look(): Promise<Settled | undefined> {
    const overdue = this.#elapsed() > LOAD_MS;
    if (isUnderway(this.tabId) && !dialogIn(this.tabId))
      return overdue ? { page: this.#page, stalled: 'navigation' } : undefined;
    if (this.#stale) await this.#follow();
    const page = this.#page;
    if (!(page instanceof Page)) return { page };

    const pulses = await page.callAll('pulse');
    const now = performance.now();
    const changes = pulses.reduce((sum, pulse) => sum + pulse.changes, 0);
    const loading = pulses.some((pulse) => pulse.loading);
    if (changes !== this.#changes) [this.#changes, this.#lastChange] = [changes, now];
    const starting = this.#navigated && now - this.#arrived < STARTING_MS && pulses.some((pulse) => pulse.starting);
    if (loading || starting) this.traffic.expect();
    const moving = pulses.some(
      ({ animating, leaving }) =>
        (animating && now - this.#start < ANIMATION_MS) || (leaving && now - this.#start < LEAVING_MS),
    );
    if (!overdue && (loading || starting || moving || this.traffic.busy)) return void (this.#lastBusy = now);

    const quietMs =
      this.#navigated && this.traffic.fetched
        ? QUIET_AFTER_START_MS
        : this.traffic.count
          ? QUIET_AFTER_TRAFFIC_MS
          : QUIET_MS;
    const calm = now - Math.max(this.#lastChange, this.#lastBusy) >= quietMs || now - this.#lastBusy >= RESTLESS_MS;
    const final = overdue || (calm && now - this.#lastBusy >= this.patience.silentMs);
    if (!final && (!calm || this.patience.waitsOut || this.#unchangedAt === changes)) return undefined;
    if (!overdue && (isUnderway(this.tabId) || this.#stale)) return undefined;
    const stalled = loading ? 'loading' : undefined;
    if (!this.patience.reports)
      return final || changes > 0 || this.#navigated || this.traffic.count ? { page, stalled } : undefined;
    const receipt = await page.callWithFrames({}, 'changes');
    this.#unchangedAt = changes;
    return receipt.page || final ? { page, changes: receipt, stalled } : undefined;
  }

  async #follow(): Promise<void> {
    this.#stale = false;
    this.#navigated = true;
    this.#arrived = performance.now();
    this.#page = await currentPage(this.tabId, this.scope, 0);
    this.traffic.expect();
    if (this.#page instanceof Page) await this.#page.callAll('watch');
    this.#changes = 0;
    this.#unchangedAt = undefined;
    this.#lastChange = this.#lastBusy = performance.now();
  }
}
