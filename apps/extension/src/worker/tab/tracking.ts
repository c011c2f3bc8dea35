// Keeps the record of shared tabs true as they navigate, close, and gain or lose origins.
import { inScope } from '@sitebridge/policy';
import { distinctUntilChanged, filter, map, merge, type Observable } from 'rxjs';
import { stored } from '../state/cell';
import { allowances, offeredSites, siteTabs } from '../state/cells';
import { originsOf, scopeChanges$ } from '../state/scope';
import { eachInTurn, fromChrome } from '../streams';
import { frameCommits$, navigations$, type Navigation } from './navigation';
import { inject, registerPageWorld } from './scripts';
import { depart, free, release, reviseTab, sharedTab } from './site-tabs';
import { dropTrail, reviseTrail, trailOf } from './trail';

/** A plain anchor is a place on the page, not another page. */
function pageOf(url: string): string {
  return url.replace(/#(?![/!]).*/, '');
}

function isAllowed(tabId: number, url: string): boolean {
  const tab = sharedTab(tabId);
  return tab !== undefined && inScope(url, originsOf(tab.siteId));
}

/** Early, so that the script sees the person's typing and which fields were ever passwords. The document may be gone again. */
function prime(tabId: number, documentId: string | undefined): void {
  if (documentId) inject(tabId, documentId).catch(() => undefined);
}

async function follow(
  { kind, tabId, url, transitionType, documentId }: Navigation,
  isNew = kind === 'committed',
): Promise<void> {
  const tab = sharedTab(tabId);
  if (!tab) return;
  const last = trailOf(tabId).url;
  const state = isAllowed(tabId, url) ? 'open' : 'away';
  if (isNew && state === 'open') prime(tabId, documentId);
  if (kind === 'committed' || pageOf(url) !== pageOf(last))
    depart({ tabId, cause: 'the tab went to another page', navigated: true });
  if (tab.state !== state) await reviseTab(tabId, { state });
  if (state === 'away') return;
  await reviseTrail(tabId, (trail) => ({
    url,
    ledAway: false,
    enteredFrom: URL.parse(last)?.origin === new URL(url).origin ? trail.enteredFrom : last || undefined,
    posted: kind === 'committed' && transitionType !== 'reload' ? transitionType === 'form_submit' : trail.posted,
  }));
}

/** Catches up with a tab that has only now been shared, or whose site's origins have changed. */
export async function relocate(tabId: number): Promise<void> {
  const [top, ...frames] = ((await chrome.webNavigation.getAllFrames({ tabId })) ?? []).sort(
    (a, b) => a.frameId - b.frameId,
  );
  // A tab that was just opened has no address yet.
  if (top?.url) await follow({ kind: 'routed', tabId, url: top.url, documentId: top.documentId }, true);
  for (const { url, documentId } of frames) if (isAllowed(tabId, url)) prime(tabId, documentId);
}

async function closed(tabId: number): Promise<void> {
  await release((tab) => tab.tabId === tabId, 'the tab was closed');
  await dropTrail(tabId);
}

/** Chrome gives a tab a new id when it discards it. */
async function replaced(added: number, removed: number): Promise<void> {
  if (!sharedTab(removed)) return;
  await reviseTrail(added, () => trailOf(removed));
  await reviseTab(removed, { tabId: added });
  await dropTrail(removed);
  depart({ tabId: removed, cause: 'Chrome unloaded the tab' });
}

async function rescope(): Promise<void> {
  await release(({ siteId }) => !allowances.value[siteId], 'the site was removed, or its access taken back');
  const connections = offeredSites.value.flatMap((site) => site.connections.map(({ id }) => id));
  await free(({ holder }) => holder !== undefined && !connections.includes(holder));
  await registerPageWorld();
  for (const { tabId } of siteTabs.value) await relocate(tabId);
}

/** An event may be what woke the worker, so each waits for storage to load. */
export const tracking$: Observable<unknown> = merge(
  navigations$.pipe(
    filter(({ kind }) => kind === 'committed' || kind === 'routed'),
    eachInTurn((navigation) => stored().then(() => follow(navigation))),
  ),
  frameCommits$.pipe(
    eachInTurn(({ tabId, url, documentId }) => stored().then(() => isAllowed(tabId, url) && prime(tabId, documentId))),
  ),
  fromChrome(chrome.tabs.onRemoved).pipe(eachInTurn(([tabId]) => stored().then(() => closed(tabId)))),
  fromChrome(chrome.tabs.onReplaced).pipe(
    eachInTurn(([added, removed]) => stored().then(() => replaced(added, removed))),
  ),
  scopeChanges$.pipe(eachInTurn(rescope)),
  siteTabs.value$.pipe(
    map(({ length }) => length),
    distinctUntilChanged(),
    eachInTurn(registerPageWorld),
  ),
);
