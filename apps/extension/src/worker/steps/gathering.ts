import type { Harvest, Row } from '@sitebridge/page';
import { isOrdinaryLink } from '@sitebridge/policy';
import { isRefusal, LIMITS, type Refusal, type StepOf } from '@sitebridge/protocol';
import { currentPage, documentWith, probeFrames, requirePage } from '../tab/current-page';
import { engage } from '../tab/input';
import type { Page } from '../tab/page';
import { travel } from './goto';
import { FRAME_MS, perform, type Stage, type Turn } from './prepared';
import { prepareTargeted } from './targeted';

/** A list that draws only what is in view is scrolled a screenful at a time, so a "page" of it is this many. */
const SCREENS_A_PAGE = 10;
const LAZY_LOAD_MS = 300;

/** How the tab came to show what it does: by another page, by the same list growing, or by a window sliding over it. */
type Advance = 'turned' | 'grown' | 'slid';

function textOf(row: Row | undefined): string {
  return JSON.stringify(Object.values(row ?? {}).map(({ text }) => text));
}

/** Equal rows may be real, so only the run that the two screenfuls share is dropped. */
function beyondOverlap(known: readonly Row[], seen: readonly Row[]): readonly Row[] {
  const [before, now] = [known.slice(-seen.length).map(textOf), seen.map(textOf)];
  for (let size = Math.min(before.length, now.length); size > 0; size--) {
    if (now.slice(0, size).every((text, index) => text === before[before.length - size + index]))
      return seen.slice(size);
  }
  return seen;
}

/** Gathers rows over pages and screenfuls, and keeps track of whether it has them all. */
export class Gathering {
  rows: Row[] = [];
  readonly columns = new Set<string>();
  first: Harvest | undefined;
  /** What shows that there are more. Undefined once there is no sign of any. */
  more: string | undefined;
  #shown: readonly Row[] = [];
  #stage: Stage;
  readonly #turn: Turn;

  constructor(
    private readonly step: StepOf<'extract'>,
    stage: Stage,
    turn: Turn,
  ) {
    this.#stage = stage;
    this.#turn = { ...turn, last: false, patient: true };
  }

  async run(): Promise<Refusal | undefined> {
    const { pages = 1, limit = LIMITS.defaultRows, where, sum } = this.step;
    const wanted = where?.length || sum || limit === 0 ? LIMITS.maxRows : limit;
    const visited = new Set<string>();
    let advance: Advance | undefined;
    for (let screens = SCREENS_A_PAGE; ;) {
      const [frame, found] = await this.#harvest();
      if (isRefusal(found)) return found;
      const rewinds = !this.first && found.partial && pages > 1;
      this.first ??= found;
      if (rewinds && (await this.#scroll(frame, 'top'))) continue;
      const progressed = this.#take(found, advance);
      visited.add(frame.url);

      const { next, pager, partial, turner } = found;
      const link =
        next && isOrdinaryLink(next, this.#stage.scope.origins) && !visited.has(next.href) ? next.href : undefined;
      const byHand = pager && `${pager} shows them`;
      const canGoOn = partial || link !== undefined || turner !== undefined || (advance === 'grown' && !pager);
      if (advance && advance !== 'slid' && !progressed) return void (this.more = byHand);
      this.more = canGoOn ? `${partial ? 'the list draws only the rows in view; ' : ''}raise pages` : byHand;
      if (screens >= pages * SCREENS_A_PAGE || this.rows.length > wanted) return undefined;

      if (!partial && (link || turner)) {
        const refusal = await this.#turnPage(frame, link, turner?.ref);
        if (refusal) return refusal;
        advance = !link && turner?.keepsRows ? 'grown' : 'turned';
      } else {
        if ((pager && !partial) || !(await this.#scroll(frame, partial ? 'down' : 'bottom')))
          return void (this.more = byHand);
        advance = partial ? 'slid' : 'grown';
      }
      screens += partial ? 1 : SCREENS_A_PAGE;
      this.#stage = { ...this.#stage, page: await currentPage(this.#stage.tabId, this.#stage.scope) };
    }
  }

  /** With no target, the rows are those of whichever document has the most to give. */
  async #harvest(): Promise<[Page, Harvest | Refusal]> {
    const page = requirePage(this.#stage.page);
    const { target, kind } = this.step;
    const frames =
      target || kind === 'links' || !page.frames.length
        ? [target ? await documentWith(page, target) : page]
        : (await probeFrames(page)).map((probe) => probe.page);
    const weight = (found: Harvest | Refusal): number =>
      isRefusal(found) ? -1 : found.rows.length * found.columns.length ** 2;
    let best: [Page, Harvest | Refusal] | undefined;
    for (const frame of frames) {
      const found = await frame.call('rows', this.step);
      if (!best || weight(found) > weight(best[1])) best = [frame, found];
    }
    return best as [Page, Harvest | Refusal];
  }

  /** False if the page shows nothing that it did not show before. */
  #take({ rows, columns }: Harvest, advance: Advance | undefined): boolean {
    const before = this.#shown;
    this.#shown = rows;
    if (advance && rows.length === before.length && rows.every((row, index) => textOf(row) === textOf(before[index])))
      return false;
    for (const name of columns) this.columns.add(name);
    const isWhole = advance === 'grown' && textOf(rows[0]) === textOf(before[0]);
    // A list that grew is taken anew, since its last row may have been a placeholder.
    if (isWhole) this.rows.length -= before.length;
    this.rows = this.rows.concat(
      advance === 'slid' || (advance === 'grown' && !isWhole) ? beyondOverlap(this.rows, rows) : rows,
    );
    return true;
  }

  async #turnPage(frame: Page, link: string | undefined, target = ''): Promise<Refusal | undefined> {
    if (link)
      return (await travel(this.#stage, this.#turn, { way: link, address: link, ordinary: true, frame })).refusal;
    const press = await prepareTargeted({ do: 'click', target }, this.#stage);
    return isRefusal(press) ? press : (await press.commit(this.#turn)).refusal;
  }

  async #scroll(frame: Page, direction: 'top' | 'down' | 'bottom'): Promise<boolean> {
    await engage(requirePage(this.#stage.page));
    const patience = {
      silentMs: direction === 'bottom' ? LAZY_LOAD_MS : 0,
      quietMs: FRAME_MS,
      waitsOut: direction === 'bottom',
    };
    const { notes } = await perform(
      this.#stage,
      this.#turn,
      () => frame.call('scrollRows', this.step, direction),
      patience,
    );
    return notes?.[0]?.startsWith('Scrolled') ?? false;
  }
}
