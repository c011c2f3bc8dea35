// Keeps a watch on each tab whose site has one switched on, for as long as the tab is inside the allowed origins.
import { isRefusal } from '@sitebridge/protocol';
import {
  defer,
  filter,
  groupBy,
  interval,
  map,
  merge,
  mergeMap,
  Subject,
  tap,
  throttleTime,
  debounceTime,
  asyncScheduler,
  type Observable,
} from 'rxjs';
import type { PageNotice } from '../../shared/page-call';
import { Interruption } from '../interruption';
import { stored } from '../state/cell';
import { debuggerCancelled, paused, siteTabs } from '../state/cells';
import { originsOf, scopeChanges$, scopeOf } from '../state/scope';
import { eachInTurn, fromChrome } from '../streams';
import { currentPage } from '../tab/current-page';
import { attach, command, debuggerEvents$, debuggerRefusal, detach, detachments$, isWatched } from '../tab/debugger';
import type { DebuggerEvent } from '../tab/debugger-protocol';
import { frameCommits$, navigations$ } from '../tab/navigation';
import { Page, unlessBlocked } from '../tab/page';
import { sharedTab } from '../tab/site-tabs';
import { hearConsole } from './console';
import { hearExchanges } from './exchanges';
import { forgetSecrets, gatherSecrets, learn, savingSecrets$ } from './known-secrets';
import { hearNetwork } from './network';
import { forgetRealms, realmOf, realmsIn } from './realms';
import { allWatches, beginWatch, endWatch, loadWatches, saving$, watchOf, type Watch } from './record';
import { hearSessions, listenTo } from './sessions';

/** Another extension's frame keeps the debugger out, and Chrome does not say when it has gone. */
const RETRY_MS = 3_000;
const SECRETS_MS = 1_000;

const loaded = Promise.all([stored(), loadWatches()]);
/** Events that come before the record is loaded, as does the one that wakes the worker. */
let backlog: DebuggerEvent[] | undefined = [];
const listening = new Map<number, Promise<boolean>>();
const activity = new Subject<number>();

function isWanted(tabId: number): boolean {
  return isWatched(tabId) && !debuggerCancelled.value;
}

function mayListen(tabId: number): boolean {
  return isWanted(tabId) && !paused.value && sharedTab(tabId)?.state === 'open';
}

async function start(tabId: number): Promise<boolean> {
  const siteId = sharedTab(tabId)?.siteId;
  if (siteId === undefined || !mayListen(tabId) || !(await attach(tabId))) return false;
  if (!mayListen(tabId)) return (await detach(tabId), false);
  const started = watchOf(tabId) ?? beginWatch(tabId, siteId);
  started.retoldUntil = started.tally.heardUntil;
  const begun = listenTo(tabId).then(() => (activity.next(started.tabId), true));
  listening.set(
    tabId,
    begun.catch(() => (listening.delete(tabId), false)),
  );
  return begun;
}

const starting = new Map<number, Promise<boolean>>();

function listen(tabId: number): Promise<boolean> {
  const underway = listening.get(tabId) ?? starting.get(tabId);
  if (underway) return underway;
  const attempt = start(tabId)
    .catch(() => false)
    .finally(() => starting.delete(tabId));
  starting.set(tabId, attempt);
  return attempt;
}

/** The tab's watch, which is recording unless the tab is away. Without the debugger this says why. */
export async function requireWatch(tabId: number): Promise<Watch> {
  await loaded;
  const tab = sharedTab(tabId);
  const isReady = tab?.state === 'away' ? isWanted(tabId) : await unlessBlocked(tabId, listen(tabId));
  if (!tab || !isReady) throw new Interruption(debuggerRefusal(tabId));
  return watchOf(tabId) ?? beginWatch(tabId, tab.siteId);
}

async function reconcile(): Promise<void> {
  await loaded;
  const over = allWatches().filter(({ tabId, tally }) => !isWanted(tabId) || sharedTab(tabId)?.siteId !== tally.siteId);
  over.forEach(endWatch);
  forgetSecrets((siteId) => allWatches().some(({ tally }) => tally.siteId === siteId));
  await Promise.all(over.map(({ tabId }) => detach(tabId)));
  for (const { tabId } of siteTabs.value) if (mayListen(tabId)) void listen(tabId);
}

function hear(event: DebuggerEvent): void {
  const { session, method } = event;
  const watch = watchOf(session.tabId);
  if (!watch || paused.value) return;
  const hearing = { watch, realm: realmOf(session), origins: originsOf(watch.tally.siteId) };
  try {
    hearing.realm.hear(event);
    hearConsole(hearing, event);
    hearNetwork(hearing, event);
    hearExchanges(hearing, event);
  } catch (error) {
    console.error(error);
  }
  if (/^(?:Runtime\.(?:console|exception)|Network\.requestWillBeSent$)/.test(method)) activity.next(session.tabId);
}

function lostDebugger(tabId: number): void {
  const watch = watchOf(tabId);
  forgetRealms(tabId);
  if (!listening.delete(tabId) || !watch) return;
  watch.tally.interrupted = true;
  watch.saveTally();
}

/** A secret may be gone from the page by the time that the record which repeats it is read. */
async function keepUp(tabId: number): Promise<void> {
  const siteId = watchOf(tabId)?.tally.siteId;
  if (siteId === undefined || !mayListen(tabId)) return;
  // Chrome holds on to each logged object for the debugger, which has no more use for them.
  for (const { session } of realmsIn(tabId))
    command(session, 'Runtime.releaseObjectGroup', { objectGroup: 'console' }).catch(() => undefined);
  const scope = scopeOf({ siteId, connectionId: null });
  const page = !isRefusal(scope) && (await currentPage(tabId, scope, 0));
  if (page instanceof Page) await gatherSecrets(siteId, page, false);
}

const secrets$ = merge(
  merge(
    merge(navigations$.pipe(filter(({ kind }) => kind === 'committed')), frameCommits$).pipe(map(({ tabId }) => tabId)),
    activity.pipe(
      groupBy((tabId) => tabId, { duration: (tab$) => tab$.pipe(debounceTime(2 * SECRETS_MS)) }),
      mergeMap((tab$) => tab$.pipe(throttleTime(SECRETS_MS, asyncScheduler, { leading: true, trailing: true }))),
    ),
    // The page may have gone again, or be held up by a dialog.
  ).pipe(mergeMap((tabId) => keepUp(tabId).catch(() => undefined))),
  fromChrome(chrome.runtime.onMessage).pipe(
    eachInTurn(async ([message, { tab }]) => {
      await loaded;
      const [{ secrets }, watch] = [message as PageNotice, watchOf(tab?.id ?? -1)];
      if (secrets && watch) learn(watch.tally.siteId, secrets);
    }),
  ),
);

export const watching$: Observable<unknown> = merge(
  debuggerEvents$.pipe(
    tap((event) => {
      hearSessions(event);
      if (backlog) backlog.push(event);
      else hear(event);
    }),
  ),
  defer(() => loaded).pipe(tap(() => (backlog = void backlog?.forEach(hear)))),
  detachments$.pipe(tap(lostDebugger)),
  merge(scopeChanges$, siteTabs.value$, debuggerCancelled.value$, interval(RETRY_MS)).pipe(eachInTurn(reconcile)),
  secrets$,
  saving$,
  savingSecrets$,
);
