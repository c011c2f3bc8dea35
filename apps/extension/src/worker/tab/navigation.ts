import { filter, firstValueFrom, map, merge, of, share, tap, timeout, type Observable } from 'rxjs';
import { fromChrome, lingering } from '../streams';

export const LOAD_MS = 20_000;

/** Something that happened to a tab's top frame. */
export interface Navigation {
  /** `routed`: the address changed within one document. */
  readonly kind: 'started' | 'committed' | 'routed' | 'failed';
  readonly tabId: number;
  readonly url: string;
  readonly error?: string;
  readonly transitionType?: string;
  readonly documentId?: string;
}

interface Details extends Omit<Navigation, 'kind'> {
  readonly frameId: number;
}

function events(kind: Navigation['kind'], source$: Observable<[Details]>): Observable<Navigation> {
  return source$.pipe(
    filter(([{ frameId }]) => frameId === 0),
    map(([details]) => ({ ...details, kind })),
  );
}

const { webNavigation } = chrome;
/** Tabs that have asked for a document and not yet got it. */
const underway = new Set<number>();

export const navigations$: Observable<Navigation> = merge(
  events('started', fromChrome(webNavigation.onBeforeNavigate)),
  events('committed', fromChrome(webNavigation.onCommitted)),
  events('routed', fromChrome(webNavigation.onHistoryStateUpdated)),
  events('routed', fromChrome(webNavigation.onReferenceFragmentUpdated)),
  events('failed', fromChrome(webNavigation.onErrorOccurred)),
  fromChrome(chrome.tabs.onRemoved).pipe(map(([tabId]): Navigation => ({ kind: 'failed', tabId, url: '' }))),
).pipe(
  tap(({ kind, tabId }) => (kind === 'started' ? underway.add(tabId) : underway.delete(tabId))),
  share(),
);

export const frameCommits$: Observable<Omit<Navigation, 'kind'>> = fromChrome(webNavigation.onCommitted).pipe(
  map(([details]) => details),
  filter(({ frameId }) => frameId !== 0),
  share(),
);

/** The ids of tabs in which a document has finished loading. */
export const loads$: Observable<number> = fromChrome(webNavigation.onCompleted).pipe(
  map(([{ tabId }]) => tabId),
  lingering(),
);

export const newTabs$: Observable<[chrome.webNavigation.WebNavigationSourceCallbackDetails]> = fromChrome(
  webNavigation.onCreatedNavigationTarget,
).pipe(lingering());

/** For a navigation that the worker starts itself, before Chrome has announced it. */
export function expectNavigation(tabId: number): void {
  underway.add(tabId);
}

export function isUnderway(tabId: number): boolean {
  return underway.has(tabId);
}

/** Waits for a navigation that is under way to commit or fail, or for patience to run out. */
export async function arrival(tabId: number, patienceMs: number): Promise<void> {
  if (!underway.has(tabId)) return;
  const arrived$ = navigations$.pipe(filter(() => !underway.has(tabId)));
  await firstValueFrom(arrived$.pipe(timeout({ first: patienceMs, with: () => of(undefined) })));
}
