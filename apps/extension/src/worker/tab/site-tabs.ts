// Which tabs are shared, and which connection works in each.
import { LIMITS, randomHex } from '@sitebridge/protocol';
import { Subject, type Observable } from 'rxjs';
import type { SiteTab } from '../../shared/stored';
import { siteTabs } from '../state/cells';
import type { Scope } from '../state/scope';

/** Noting every use would cost every call a write. */
const USE_NOTED_MS = 10_000;

interface Departure {
  readonly tabId: number;
  readonly cause: string;
  /** The tab is still shared. */
  readonly navigated?: boolean;
}

const departures = new Subject<Departure>();
/** A shared tab has left the page that it was on, so whatever was seen there no longer holds. */
export const departures$: Observable<Departure> = departures;

export function depart(departure: Departure): void {
  departures.next(departure);
}

function newHandle(): string {
  return `t${randomHex(3)}`;
}

export function sharedTab(tabId: number | undefined): SiteTab | undefined {
  return siteTabs.value.find((tab) => tab.tabId === tabId);
}

/** The most recently used first. */
export function tabsOf(siteId: string): SiteTab[] {
  return siteTabs.value.filter((tab) => tab.siteId === siteId).sort((a, b) => b.usedAt - a.usedAt);
}

function isIdle({ holder, usedAt }: SiteTab): boolean {
  return holder !== undefined && usedAt < Date.now() - LIMITS.tabIdleMs;
}

/** The tabs that a connection may use: its own, and those that no one holds. */
export async function tabsFor({ siteId, connectionId }: Scope): Promise<SiteTab[]> {
  if (siteTabs.value.some(isIdle)) await free(isIdle);
  return tabsOf(siteId).filter(({ holder }) => holder === undefined || holder === connectionId);
}

export function preferred(tabs: readonly SiteTab[]): SiteTab | undefined {
  return tabs.find(({ current }) => current) ?? tabs.find(({ holder }) => holder !== undefined) ?? tabs[0];
}

/** The tabs stay shared, but their handles die. */
export function free(frees: (tab: SiteTab) => boolean): Promise<void> {
  const freed = ({ tabId, siteId, state, usedAt }: SiteTab): SiteTab => ({
    tabId,
    siteId,
    state,
    usedAt,
    handle: newHandle(),
  });
  return siteTabs.update((all) => (all.some(frees) ? all.map((tab) => (frees(tab) ? freed(tab) : tab)) : all));
}

export function reviseTab(tabId: number, change: Partial<SiteTab>): Promise<void> {
  return siteTabs.update((all) => all.map((tab) => (tab.tabId === tabId ? { ...tab, ...change } : tab)));
}

/** Makes a tab the one that a connection's calls go to. False if another connection got it first. */
export async function hold(tabId: number, holder: string): Promise<boolean> {
  await siteTabs.update((all) => {
    const wanted = sharedTab(tabId);
    if (!wanted || (wanted.holder ?? holder) !== holder) return all;
    const isSibling = (tab: SiteTab): boolean => tab.siteId === wanted.siteId && tab.holder === holder;
    return all.map((tab) =>
      tab === wanted
        ? { ...tab, holder, current: true, usedAt: Date.now() }
        : isSibling(tab)
          ? { ...tab, current: false }
          : tab,
    );
  });
  return sharedTab(tabId)?.holder === holder;
}

/** The connection's current tab, taking a free one if it has none. */
export async function claimTab(scope: Scope): Promise<number | undefined> {
  const tab = preferred(await tabsFor(scope));
  if (!tab || (tab.current && tab.usedAt > Date.now() - USE_NOTED_MS)) return tab?.tabId;
  return (await hold(tab.tabId, scope.connectionId)) ? tab.tabId : claimTab(scope);
}

export async function release(gone: (tab: SiteTab) => boolean, cause: string): Promise<void> {
  const released = siteTabs.value.filter(gone);
  if (!released.length) return;
  await siteTabs.update((all) => all.filter((tab) => !gone(tab)));
  for (const { tabId } of released) depart({ tabId, cause });
}

/** A tab belongs to one site. */
export async function share(siteId: string, tabId: number, holder?: string): Promise<void> {
  if (sharedTab(tabId)?.siteId === siteId) return;
  await release((tab) => tab.tabId === tabId, 'the person gave the tab to another site');
  await siteTabs.update((all) => [
    ...all,
    { tabId, siteId, state: 'open', handle: newHandle(), holder, usedAt: Date.now() },
  ]);
}
