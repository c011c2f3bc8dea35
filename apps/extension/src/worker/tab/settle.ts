import type { Pulse } from '@sitebridge/page';
import type { Receipt } from '@sitebridge/protocol';
import { Interruption } from '../interruption';
import type { Scope } from '../state/scope';
import { currentPage, type NoPage } from './current-page';
import { dialogIn } from './dialogs';
import { isUnderway, LOAD_MS } from './navigation';
import { Page, PAGE_GONE } from './page';
import type { Traffic } from './traffic';

/** The longest that the page goes unasked. Its load, and an answer from its server, end the wait sooner. */
const POLL_MS = 8;
const WORKING_POLL_MS = 2;
/** After an answer that the page was not seen to ask for, it still has to read it and render. */
const QUIET_AFTER_TRAFFIC_MS = 35;
/** How long the page's own timers and frames are waited for, after the step or the last answer. */
const WORKING_MS = 120;
/** How long a page that never stops changing is given. */
const RESTLESS_MS = 250;
/** An application that fetches as it starts does so in rounds. The slower its start, the longer the pauses between them. */
const PAUSE_SHARE = 0.25;
const LIGHT_START_MS = 100;
const QUIET_AFTER_START_MS = 150;
const STARTING_MS = 4_000;
const ANIMATION_MS = 700;
const LEAVING_MS = 1_000;

export interface Patience {
  /** Whether to list what changed. Only a plan's last step does. */
  readonly reports: boolean;
  /** How long a step that shows nothing yet is given, for results that come from a timer. */
  readonly silentMs: number;
  /** How long the page must have been still. */
  readonly quietMs: number;
  /** Even a page that has changed is given all of that time, as the scroll itself is a change. */
  readonly waitsOut?: boolean;
}

export interface Settled {
  readonly page: Page | NoPage;
  readonly changes?: Receipt;
  /** Time ran out with no new document yet, or with one that is not fully parsed. */
  readonly stalled?: 'navigation' | 'loading';
}

/** Waits on evidence, which is requests, navigation, the page's timers and its changes, until a step's result is there to be seen. */
export class Settling {
  #start = 0;
  #page: Page | NoPage;
  /** When the page was last seen loading, moving or waiting for its server; and when doing that or work of its own. */
  #lastTraffic = 0;
  #lastBusy = 0;
  /** The count of changes at which the page last looked the same as before the step. */
  #unchangedAt: number | undefined;
  #stale: boolean;
  #navigated = false;
  #arrived = 0;
  #nudged = false;
  #wake: (() => void) | undefined;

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
    this.nudge();
  }

  /** Something has happened that is worth a look now. */
  nudge(): void {
    this.#nudged = true;
    this.#wake?.();
  }

  async result(): Promise<Settled> {
    this.#start = this.#lastBusy = this.#lastTraffic = performance.now();
    this.traffic.expect();
    for (;;) {
      try {
        this.#nudged = false;
        const found = await this.#look();
        if (typeof found !== 'number') return found;
        await this.#pause(Math.min(found, POLL_MS));
      } catch (error) {
        if (!(error instanceof Interruption) || error.refusal !== PAGE_GONE || this.#elapsed() > LOAD_MS) throw error;
        this.#stale = true;
        await this.#pause(WORKING_POLL_MS);
      }
    }
  }

  async #pause(ms: number): Promise<void> {
    if (!this.#nudged) await new Promise<void>((resolve) => setTimeout((this.#wake = resolve), Math.ceil(ms)));
  }

  #elapsed(): number {
    return performance.now() - this.#start;
  }

  /** The result, or the milliseconds until another look may find it. */
  async #look(): Promise<Settled | number> {
    const overdue = this.#elapsed() > LOAD_MS;
    if (isUnderway(this.tabId) && !dialogIn(this.tabId))
      return overdue ? { page: this.#page, stalled: 'navigation' } : POLL_MS;
    if (this.#stale) await this.#follow();
    const page = this.#page;
    if (!(page instanceof Page)) return { page };

    const pulses = await page.callAll('pulse');
    const wait = overdue ? 0 : this.#untilCalm(pulses);
    if (wait > 0) return wait;
    const changes = pulses.reduce((sum, pulse) => sum + pulse.changes, 0);
    const silence = overdue ? 0 : this.patience.silentMs - (performance.now() - this.#lastTraffic);
    if (silence > 0 && (this.patience.waitsOut || this.#unchangedAt === changes)) return silence;
    if (!overdue && (isUnderway(this.tabId) || this.#stale)) return 0;
    const stalled = pulses.some((pulse) => pulse.loading) ? 'loading' : undefined;
    if (!this.patience.reports)
      return silence <= 0 || changes > 0 || this.#navigated || this.traffic.count ? { page, stalled } : silence;
    const receipt = await page.callWithFrames({}, 'changes');
    this.#unchangedAt = changes;
    return receipt.page || silence <= 0 ? { page, changes: receipt, stalled } : silence;
  }

  /** Zero or less when nothing that the step may have set off is still going on. */
  #untilCalm(pulses: readonly Pulse[]): number {
    const now = performance.now();
    const any = (sign: Exclude<keyof Pulse, 'changes' | 'stillFor' | 'requests'>): boolean =>
      pulses.some((pulse) => pulse[sign]);
    const loading = any('loading') || (this.#navigated && now - this.#arrived < STARTING_MS && any('starting'));
    if (loading) this.traffic.expect();
    const moving =
      (any('animating') && now - this.#start < ANIMATION_MS) || (any('leaving') && now - this.#start < LEAVING_MS);
    if (loading || moving || this.traffic.busy) {
      this.#lastBusy = this.#lastTraffic = now;
      return POLL_MS;
    }
    if (any('working') && now - this.#lastTraffic < WORKING_MS) {
      this.#lastBusy = now;
      return WORKING_POLL_MS;
    }
    const sinceBusy = now - this.#lastBusy;
    // The page's own clock also counts the time that the input took to be confirmed.
    const stillFor = Math.min(
      this.#lastBusy === this.#start && !this.traffic.count ? Infinity : sinceBusy,
      ...pulses.map((pulse) => pulse.stillFor),
    );
    return Math.min(this.#quietMs(pulses) - stillFor, RESTLESS_MS - sinceBusy);
  }

  #quietMs(pulses: readonly Pulse[]): number {
    const seen = pulses.reduce((sum, { requests }) => sum + requests, 0);
    const startMs = this.#navigated && this.traffic.fetched ? this.#lastTraffic - this.#arrived : 0;
    return Math.max(
      this.patience.quietMs,
      this.traffic.toDigest > seen ? QUIET_AFTER_TRAFFIC_MS : 0,
      Math.min(QUIET_AFTER_START_MS, PAUSE_SHARE * (startMs - LIGHT_START_MS)),
    );
  }

  async #follow(): Promise<void> {
    this.#stale = false;
    this.#navigated = true;
    this.#arrived = performance.now();
    this.#page = await currentPage(this.tabId, this.scope, 0);
    this.traffic.expect();
    if (this.#page instanceof Page) await this.#page.callAll('watch');
    this.#unchangedAt = undefined;
    this.#lastBusy = this.#lastTraffic = performance.now();
  }
}
