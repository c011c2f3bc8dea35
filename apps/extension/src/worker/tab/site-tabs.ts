import { inScope } from '@sitebridge/policy';
import { filter, merge, Subject, type Observable } from 'rxjs';
import type { SiteTab } from '../../shared/stored';
import { stored } from '../state/cell';
import { allowances, siteTabs, trails, type Trail } from '../state/cells';
import { originsOf, scopeChanges$ } from '../state/scope';
import { eachInTurn, fromChrome } from '../streams';
import { expectNavigation, navigations$, type Navigation } from './navigation';

const ORDINARY_KEPT = 200;
const NEW_TRAIL: Trail = { nextRef: 1, url: '', ordinary: [], posted: false, ledAway: false };

const departures = new Subject<{ readonly tabId: number; readonly cause: string }>();
/** A site's tab has left the page that it was on, so whatever was seen there no longer holds. */
export const departures$: Observable<{ readonly tabId: number; readonly cause: string }> = departures;

export function tabOf(siteId: string): SiteTab | undefined {
  return siteTabs.value.find((tab) => tab.siteId === siteId);
}

export function trailOf(tabId: number): Trail {
  return trails.value[tabId] ?? NEW_TRAIL;
}

export function reviseTrail(tabId: number, change: (trail: Trail) => Partial<Trail>): Promise<void> {
  return trails.update((all) => ({ ...all, [tabId]: { ...trailOf(tabId), ...change(trailOf(tabId)) } }));
}

export function markOrdinary(tabId: number, urls: readonly string[]): Promise<void> {
  return reviseTrail(tabId, ({ ordinary }) => ({
    ordinary: [...new Set([...ordinary, ...urls])].slice(-ORDINARY_KEPT),
  }));
}

export async function inject(target: chrome.scripting.InjectionTarget): Promise<void> {
  await chrome.scripting.executeScript({ target, files: ['content.js'], injectImmediately: true });
}

async function locate(tabId: number, url: string): Promise<boolean> {
  const tab = siteTabs.value.find((candidate) => candidate.tabId === tabId);
  const state = tab && inScope(url, originsOf(tab.siteId)) ? 'open' : 'away';
  if (tab && tab.state !== state)
    await siteTabs.update((all) => all.map((other) => (other.tabId === tabId ? { ...other, state } : other)));
  return state === 'open';
}

async function relocate(tabId: number): Promise<void> {
  const frame = await chrome.webNavigation.getFrame({ tabId, frameId: 0 });
  // A tab that was just opened has no address yet.
  if (frame?.url) await follow({ kind: 'routed', tabId, url: frame.url }, true);
}

async function release(gone: (tab: SiteTab) => boolean, cause: string): Promise<void> {
  const released = siteTabs.value.filter(gone);
  if (!released.length) return;
  await siteTabs.update((all) => all.filter((tab) => !gone(tab)));
  for (const { tabId } of released) departures.next({ tabId, cause });
}

/** A site has one tab, and a tab one site. */
export async function adoptTab(siteId: string, tabId: number): Promise<void> {
  if (tabOf(siteId)?.tabId === tabId) return;
  await release((tab) => tab.siteId === siteId || tab.tabId === tabId, 'the person chose another tab');
  await siteTabs.update((all) => [...all, { tabId, siteId, state: 'open' }]);
  await relocate(tabId);
}

export async function showTab(siteId: string): Promise<void> {
  const tab = tabOf(siteId);
  const url = allowances.value[siteId]?.url;
  if (tab) return void (await chrome.tabs.update(tab.tabId, { active: true }));
  if (!url) return;
  const hasWindow = (await chrome.windows.getAll({ windowTypes: ['normal'] })).length > 0;
  const opened = hasWindow ? await chrome.tabs.create({ url }) : (await chrome.windows.create({ url }))?.tabs?.[0];
  if (opened?.id === undefined) return;
  if (!opened.url) expectNavigation(opened.id);
  await adoptTab(siteId, opened.id);
}

/** A plain anchor is a place on the page, not another page. */
function pageOf(url: string): string {
  return url.replace(/#(?![/!]).*/, '');
}

async function follow(
  { kind, tabId, url, transitionType }: Navigation,
  needsScript = kind === 'committed',
): Promise<void> {
  if (!siteTabs.value.some((tab) => tab.tabId === tabId)) return;
  const last = trailOf(tabId).url;
  if (kind === 'committed' || pageOf(url) !== pageOf(last))
    departures.next({ tabId, cause: 'the tab went to another page' });
  if (!(await locate(tabId, url))) return;
  // Early, so that the script sees the person's typing and which fields were ever passwords. The tab may have moved on again.
  if (needsScript) void inject({ tabId }).catch(() => undefined);
  await reviseTrail(tabId, (trail) => ({
    url,
    ledAway: false,
    enteredFrom: URL.parse(last)?.origin === new URL(url).origin ? trail.enteredFrom : last || undefined,
    posted: kind === 'committed' && transitionType !== 'reload' ? transitionType === 'form_submit' : trail.posted,
  }));
}

async function closed(tabId: number): Promise<void> {
  await release((tab) => tab.tabId === tabId, 'the tab was closed');
  await trails.update((all) =>
    tabId in all ? Object.fromEntries(Object.entries(all).filter(([id]) => Number(id) !== tabId)) : all,
  );
}

/** Chrome gives a tab a new id when it discards it. */
async function replaced(added: number, removed: number): Promise<void> {
  if (!siteTabs.value.some(({ tabId }) => tabId === removed)) return;
  await reviseTrail(added, () => trailOf(removed));
  await siteTabs.update((all) => all.map((tab) => (tab.tabId === removed ? { ...tab, tabId: added } : tab)));
  departures.next({ tabId: removed, cause: 'Chrome unloaded the tab' });
}

async function rescope(): Promise<void> {
  await release(({ siteId }) => !allowances.value[siteId], 'the site was removed, or its access taken back');
  for (const { tabId } of siteTabs.value) await relocate(tabId);
}

/** Keeps the record of sites' tabs true. An event may be what woke the worker, so each waits for storage to load. */
export const siteTabs$: Observable<unknown> = merge(
  navigations$.pipe(
    filter(({ kind }) => kind === 'committed' || kind === 'routed'),
    eachInTurn((navigation) => stored().then(() => follow(navigation))),
  ),
  fromChrome(chrome.tabs.onRemoved).pipe(eachInTurn(([tabId]) => stored().then(() => closed(tabId)))),
  fromChrome(chrome.tabs.onReplaced).pipe(
    eachInTurn(([added, removed]) => stored().then(() => replaced(added, removed))),
  ),
  scopeChanges$.pipe(eachInTurn(rescope)),
);
