import type { Receipt } from '@sitebridge/protocol';
import { Interruption } from '../interruption';
import type { Scope } from '../state/scope';
import { openDialog } from './debugger';
import { isUnderway, LOAD_MS } from './navigation';
import { currentPage, Page, PAGE_GONE, type NoPage } from './page';
import type { Traffic } from './traffic';

const POLL_MS = 4;
/** Long enough for a framework to render after its event, and for a request that the step caused to show up. */
const QUIET_MS = 12;
/** After an answer from the server, the page still has to read it and render. */
const QUIET_AFTER_TRAFFIC_MS = 35;
/** How long a step that shows nothing yet is given, for results that come from a timer. */
const SILENT_MS = 400;
/** How long a page that never stops changing is given. */
const RESTLESS_MS = 250;
const ANIMATION_MS = 700;
const LEAVING_MS = 1_000;

export interface Settled {
  readonly page: Page | NoPage;
  readonly changes?: Receipt;
  readonly stillLoading: boolean;
}

/** Waits on evidence, which is requests, navigation and changes to the page, until a step's result is there to be seen. */
export class Settling {
  readonly #start = performance.now();
  #page: Page | NoPage;
  #changes = 0;
  #lastChange = this.#start;
  #lastBusy = this.#start;
  /** The count of changes at which the page last looked the same as before the step. */
  #unchangedAt: number | undefined;
  #stale: boolean;

  constructor(
    private readonly tabId: number,
    private readonly scope: Scope,
    private readonly traffic: Traffic,
    page: Page | NoPage | undefined,
  ) {
    this.#page = page ?? {};
    this.#stale = !page;
  }

  /** The tab has a new document. */
  moved(): void {
    this.#stale = true;
  }

  async result(): Promise<Settled> {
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
    const dialog = openDialog(this.tabId);
    if (dialog) throw new Interruption(dialog);
    const overdue = this.#elapsed() > LOAD_MS;
    if (isUnderway(this.tabId)) return overdue ? { page: this.#page, stillLoading: true } : undefined;
    if (this.#stale) await this.#follow();
    const page = this.#page;
    if (!(page instanceof Page)) return { page, stillLoading: false };

    const pulse = await page.call('pulse');
    const now = performance.now();
    const elapsed = this.#elapsed();
    if (pulse.changes !== this.#changes) [this.#changes, this.#lastChange] = [pulse.changes, now];
    if (pulse.loading) this.traffic.expect();
    const moving = (pulse.animating && elapsed < ANIMATION_MS) || (pulse.leaving && elapsed < LEAVING_MS);
    if (!overdue && (pulse.loading || moving || this.traffic.busy)) return void (this.#lastBusy = now);

    const quietMs = this.traffic.count ? QUIET_AFTER_TRAFFIC_MS : QUIET_MS;
    const calm = now - Math.max(this.#lastChange, this.#lastBusy) >= quietMs || now - this.#lastBusy >= RESTLESS_MS;
    const final = now - this.#lastBusy >= SILENT_MS || overdue;
    if (!final && (!calm || this.#unchangedAt === this.#changes)) return undefined;
    if (isUnderway(this.tabId) || this.#stale) return undefined;
    const changes = await page.call('changes', final);
    this.#unchangedAt = this.#changes;
    return changes ? { page, changes, stillLoading: pulse.loading } : undefined;
  }

  async #follow(): Promise<void> {
    this.#stale = false;
    this.#page = await currentPage(this.tabId, this.scope, 0);
    this.traffic.expect();
    if (this.#page instanceof Page) await this.#page.call('watch');
    this.#changes = 0;
    this.#unchangedAt = undefined;
    this.#lastChange = this.#lastBusy = performance.now();
  }
}
