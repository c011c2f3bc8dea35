// The pages of learning tabs as the server sent them, before any script has changed them.
import { isOrdinaryLink } from '@sitebridge/policy';
import { isRefusal } from '@sitebridge/protocol';
import { filter, map, merge, mergeMap, share, type Observable } from 'rxjs';
import { isHtml } from '../site-tools/answers';
import { Visit } from '../site-tools/visit';
import { isOrdinaryAddress } from '../steps/address';
import { isAttached, isWatched } from '../tab/debugger';
import { navigations$ } from '../tab/navigation';
import { trailOf } from '../tab/trail';
import { exchanges$ } from '../watch/exchanges';
import { requireWatch } from '../watch/watching';
import { learningTabs$, stageOf } from './learners';

/** Its text is not redacted. */
export interface ServedPage {
  readonly tabId: number;
  readonly siteId: string;
  readonly url: string;
  readonly html: string;
}

/** A page that the debugger did not see arrive is asked for again, unless that could do something. */
async function askAgain(tabId: number): Promise<ServedPage | undefined> {
  // Once the debugger listens, so that no page falls between the two ways. The minimal build has none.
  await requireWatch(tabId).catch(() => undefined);
  const stage = await stageOf(tabId);
  if (!stage) return undefined;
  const { page, scope } = stage;
  const [url = ''] = page.url.split('#');
  const isPlain = !trailOf(tabId).posted && isOrdinaryLink({ href: url, text: '', scripted: false }, scope.origins);
  if (!isPlain && !(await isOrdinaryAddress(url, stage))) return undefined;
  const answer = await new Visit(stage, new URL(url).origin).read(
    { method: 'GET', url, headers: { accept: 'text/html' } },
    true,
  );
  if (isRefusal(answer) || answer.status !== 200 || !isHtml(answer)) return undefined;
  return { tabId, siteId: scope.siteId, url: answer.url, html: answer.text };
}

const unwatched$ = navigations$.pipe(
  filter(({ kind, tabId }) => kind === 'committed' && !isAttached(tabId) && isWatched(tabId)),
  map(({ tabId }) => tabId),
);

export const servedPages$: Observable<ServedPage> = merge(
  exchanges$.pipe(
    filter(
      ({ isDocument, method, status, received }) =>
        isDocument && method === 'GET' && status === 200 && /html/.test(received['content-type'] ?? ''),
    ),
    map(({ tabId, siteId, url, text }) => ({ tabId, siteId, url, html: text })),
  ),
  merge(learningTabs$, unwatched$).pipe(mergeMap((tabId) => askAgain(tabId).catch(() => undefined))),
).pipe(
  filter((page): page is ServedPage => Boolean(page?.html)),
  share(),
);
