// Finds tools in the lists and forms of the pages that a learning tab is served.
import { draftsFromPages, factsOfPage, type PageFacts } from '@sitebridge/discovery';
import { merge, take, type Observable } from 'rxjs';
import { storageKey } from '../../shared/storage-key';
import { Cell } from '../state/cell';
import { eachInTurn } from '../streams';
import { until } from '../until';
import { redactorFor } from '../watch/known-secrets';
import { offerDrafts } from './drafts';
import { isLearning, learningEnds$, stageOf } from './learners';
import { servedPages$, type ServedPage } from './served-pages';

/** For each site. */
const KEPT_CHARS = 300_000;
const PAGE_CHARS = 4_000_000;
/** The tab may be between two documents, and any of the site's can parse the page. */
const PARSER_MS = 3_000;

const seen = new Cell(storageKey<Readonly<Record<string, readonly PageFacts[]>>>('session', 'seenPages', {}));

function offer(siteId: string): void {
  offerDrafts(siteId, 'pages', draftsFromPages(seen.value[siteId] ?? []));
}

/** Undefined while the tab has no document to ask. */
async function factsOf({ tabId, siteId, url, html }: ServedPage): Promise<PageFacts | null | undefined> {
  const page = (await stageOf(tabId))?.page;
  if (!page) return undefined;
  const [lists, forms] = await Promise.all([page.call('servedLists', html, url), page.call('servedForms', html, url)]);
  const redactor = await redactorFor(siteId, page);
  const facts = factsOfPage(url, lists, forms, (address) => redactor.url(address));
  // A page whose address is a secret, such as an invitation, gives no tool.
  return redactor.known(facts.url) === facts.url ? facts : null;
}

/** Over the limit, the oldest page goes whose loss costs no tool. If there is none, the new one is not kept. */
function withPage(pages: readonly PageFacts[], page: PageFacts): readonly PageFacts[] {
  const text = JSON.stringify(page);
  if (pages.some((known) => JSON.stringify(known) === text)) return pages;
  const all = [...pages, page];
  if (JSON.stringify(all).length <= KEPT_CHARS) return all;
  const keysOf = (some: readonly PageFacts[]): string =>
    draftsFromPages(some)
      .drafts.map(({ key }) => key)
      .sort()
      .join();
  const keys = keysOf(all);
  const spare = all.findIndex((_known, index) => keysOf(all.toSpliced(index, 1)) === keys);
  return spare < 0 ? pages : all.toSpliced(spare, 1);
}

async function learn(served: ServedPage): Promise<void> {
  const { siteId, html } = served;
  if (html.length > PAGE_CHARS) return;
  const facts = await until(
    () => factsOf(served).catch(() => undefined),
    (found) => found !== undefined,
    PARSER_MS,
  );
  if (!facts || !(facts.lists.length + facts.forms.length) || !isLearning(siteId)) return;
  await seen.update((all) => ({ ...all, [siteId]: withPage(all[siteId] ?? [], facts) }));
  offer(siteId);
}

/** Forgets the sites that have stopped learning, and offers the others' tools, as a new worker must. */
async function resume(): Promise<void> {
  await seen.update((all) =>
    Object.keys(all).every(isLearning) ? all : Object.fromEntries(Object.entries(all).filter(([id]) => isLearning(id))),
  );
  Object.keys(seen.value).forEach(offer);
}

export const pageLearning$: Observable<unknown> = merge(
  servedPages$.pipe(eachInTurn(learn)),
  merge(seen.value$.pipe(take(1)), learningEnds$).pipe(eachInTurn(resume)),
);
