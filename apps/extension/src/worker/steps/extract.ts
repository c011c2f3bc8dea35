import { tally, type Row } from '@sitebridge/page';
import { isOrdinaryLink } from '@sitebridge/policy';
import { isRefusal, LIMITS, type Refusal, type StepOf } from '@sitebridge/protocol';
import { scopeOf } from '../state/scope';
import { currentPage, documentWith, requirePage } from '../tab/current-page';
import { engage } from '../tab/input';
import type { Page } from '../tab/page';
import { prepareTargeted } from './targeted';
import { travel } from './goto';
import { looking, perform, UNSENT_WARNING, type Outcome, type Prepared, type Stage, type Turn } from './prepared';

/** A list that draws only what is in view is scrolled a screenful at a time, so a "page" of it is this many. */
const SCREENS_A_PAGE = 10;
const LAZY_LOAD_MS = 300;

type Extract = StepOf<'extract'>;

function textOf(row: Row): string {
  return JSON.stringify(Object.values(row).map(({ text }) => text));
}

/** After a scroll the page shows rows from before as well. Equal rows may be real, so only the overlap is dropped. */
function beyondOverlap(known: readonly Row[], seen: readonly Row[]): readonly Row[] {
  const [before, now] = [known.slice(-seen.length).map(textOf), seen.map(textOf)];
  for (let size = Math.min(before.length, now.length); size > 0; size--) {
    if (now.slice(0, size).every((text, index) => text === before[before.length - size + index]))
      return seen.slice(size);
  }
  return seen;
}

/** Gathers rows over pages and screenfuls, and keeps track of whether it has them all. */
class Gathering {
  readonly rows: Row[] = [];
  readonly columns = new Set<string>();
  /** What shows that there are more. Undefined once there is no sign of any. */
  more: string | undefined;
  language = '';
  total: number | undefined;
  frame!: Page;
  readonly #visited = new Set<string>();

  constructor(
    private readonly step: Extract,
    private stage: Stage,
    private readonly turn: Turn,
  ) {}

  async run(): Promise<Refusal | undefined> {
    const { pages = 1, limit = LIMITS.defaultRows, where, sum } = this.step;
    const wanted = where?.length || sum || limit === 0 ? LIMITS.maxRows : limit;
    let scrolled = false;
    for (let pagesRead = 1, first = true; ; first = false) {
      const page = requirePage(this.stage.page);
      this.frame = await documentWith(page, this.step.target ?? (this.step.kind === 'table' ? 'table' : 'main'));
      const found = await this.frame.call('rows', this.step);
      if (isRefusal(found)) return found;
      if (first && found.partial && pages > 1 && (await this.#scroll('top'))) continue;
      const fresh = scrolled ? beyondOverlap(this.rows, found.rows) : found.rows;
      for (const row of fresh) this.rows.push(row);
      for (const name of found.columns) this.columns.add(name);
      this.#visited.add(this.frame.url);
      [this.language, this.total] = [found.language, found.total];

      const { next, pager, partial, turner } = found;
      const link = next && isOrdinaryLink(next, this.stage.scope.origins) ? next.href : undefined;
      const grew = scrolled && fresh.length > 0;
      this.more = partial
        ? 'the list draws only the rows in view; raise pages'
        : link || turner
          ? 'raise pages'
          : (pager && `${pager} shows them`) || (grew ? 'scrolling loads them; raise pages' : undefined);
      if (link && this.#visited.has(link)) return void (this.more = undefined);
      if (pagesRead >= pages - 1e-9 || this.rows.length > wanted) return undefined;
      if (link && !partial) {
        const { refusal } = await travel(
          this.stage,
          { ...this.turn, last: false },
          { way: link, address: link, ordinary: true, frame: this.frame },
        );
        if (refusal) return refusal;
        scrolled = false;
      } else if (turner && !partial) {
        if (scrolled && !grew) return void (this.more = undefined);
        const press = await prepareTargeted({ do: 'click', target: turner }, this.stage);
        const { refusal } = isRefusal(press)
          ? { refusal: press }
          : await press.commit({ ...this.turn, last: false, patient: true });
        if (refusal) return refusal;
        // "Load more" keeps the rows that it had.
        scrolled = true;
      } else {
        const moved = (!pager || partial) && (await this.#scroll(partial ? 'down' : 'bottom'));
        if (!moved || (scrolled && !partial && !grew)) return void (this.more = pager && `${pager} shows them`);
        scrolled = true;
      }
      pagesRead += partial ? 1 / SCREENS_A_PAGE : 1;
      // The person may pause, or take the site away, between two pages.
      const scope = scopeOf(this.stage.scope);
      if (isRefusal(scope)) return scope;
      this.stage = { ...this.stage, scope, page: await currentPage(this.stage.tabId, scope) };
    }
  }

  async #scroll(direction: 'top' | 'down' | 'bottom'): Promise<boolean> {
    await engage(requirePage(this.stage.page));
    const scroll = (): Promise<string | Refusal> => this.frame.call('scrollRows', this.step, direction);
    const { notes } = await perform(this.stage, { ...this.turn, last: false }, scroll, {
      silentMs: direction === 'bottom' ? LAZY_LOAD_MS : 0,
      waitsOut: direction === 'bottom',
    });
    return notes?.[0]?.startsWith('Scrolled') ?? false;
  }
}

async function extractRows(step: Extract, stage: Stage, turn: Turn): Promise<Outcome> {
  const gathering = new Gathering(step, stage, turn);
  const refusal = await gathering.run();
  const { rows, columns, language, total } = gathering;
  if (refusal && !rows.length) return { refusal };
  const result = tally([...columns], rows, step, language);
  if (isRefusal(result)) return { refusal: result };
  const { shown, matching } = result;
  const short = total !== undefined && total > rows.length ? `the page counts ${total}` : undefined;
  const more = refusal ? 'the next page could not be read' : (gathering.more ?? short);
  const filtered = step.where?.length ? ` that match, among ${rows.length}` : '';
  const count = more
    ? `First ${shown} of at least ${matching} rows${filtered}, more remain: ${more}.`
    : `${shown} of ${matching} rows${filtered}.`;
  const notes = [count, ...result.notes.map((note) => (more ? `${note}, of the rows read so far` : note))];
  const page = await currentPage(stage.tabId, stage.scope);
  const receipt = await requirePage(page).call('show', result.text, notes, step.max_chars);
  return { ...receipt, refusal };
}

export async function prepareExtract(step: Extract, stage: Stage): Promise<Prepared> {
  const page = requirePage(stage.page);
  if (step.kind === 'article')
    return looking('Read the article', async () =>
      (await documentWith(page, step.target ?? 'main')).call('article', step),
    );
  if ((step.pages ?? 1) === 1) return looking('Extract rows', (turn) => extractRows(step, stage, turn));
  const { unsent, page: heading } = await page.call('whereabouts');
  return {
    effect: unsent ? 'commit' : 'move',
    shown: {
      verb: `Read up to ${step.pages} pages of rows`,
      target: step.target,
      warning: unsent ? UNSENT_WARNING : undefined,
    },
    page: heading,
    seal: String(unsent),
    commit: (turn) => extractRows(step, stage, turn),
  };
}
