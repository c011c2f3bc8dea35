// Starts measuring in each document of a watched tab as it arrives, so that there are figures when they are asked for.
import type { Counters } from '@sitebridge/devtools';
import { inScope } from '@sitebridge/policy';
import { filter, map, merge, mergeMap, type Observable } from 'rxjs';
import { storageKey } from '../../shared/storage-key';
import { Cell, stored } from '../state/cell';
import { paused, siteTabs } from '../state/cells';
import { isOn, originsOf, scopeChanges$ } from '../state/scope';
import { eachInTurn } from '../streams';
import { command, debuggerEvents$, detachments$ } from '../tab/debugger';
import { navigations$ } from '../tab/navigation';
import { sharedTab } from '../tab/site-tabs';
import { install } from './inspect';

/** Chrome's counters may run on from an earlier document, so each is told from where they stood at its start. */
const baselines = new Cell(
  storageKey<Readonly<Record<number, Counters | undefined>>>('session', 'counterBaselines', {}),
);

/** The two are the same object if counting has only now begun. */
export async function readCounters(tabId: number): Promise<{ readonly now: Counters; readonly before: Counters }> {
  const [, { metrics }] = await Promise.all([
    command(tabId, 'Performance.enable'),
    command(tabId, 'Performance.getMetrics'),
  ]);
  const now: Counters = Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  await baselines.update((all) =>
    all[tabId]?.['NavigationStart'] === now['NavigationStart'] ? all : { ...all, [tabId]: now },
  );
  return { now, before: baselines.value[tabId] ?? now };
}

async function installVitals(tabId: number): Promise<void> {
  await stored();
  if (!isOn(sharedTab(tabId)?.siteId ?? '', 'devtools') || paused.value) return;
  const top = await chrome.webNavigation.getFrame({ tabId, frameId: 0 });
  if (top && inScope(top.url, originsOf(sharedTab(tabId)?.siteId ?? '')))
    await install({ tabId, documentId: top.documentId }, 'vitals');
}

/** A document may be gone again before it is reached. */
export const measuring$: Observable<unknown> = merge(
  merge(
    navigations$.pipe(filter(({ kind }) => kind === 'committed')),
    merge(scopeChanges$, siteTabs.value$).pipe(mergeMap(() => siteTabs.value)),
  ).pipe(mergeMap(({ tabId }) => installVitals(tabId).catch(() => undefined))),
  debuggerEvents$.pipe(
    filter(({ session, method }) => method === 'Runtime.executionContextCreated' && !session.sessionId),
    map(({ session }) => session.tabId),
    mergeMap((tabId) => readCounters(tabId).catch(() => undefined)),
  ),
  detachments$.pipe(
    eachInTurn((tabId) => baselines.update((all) => (all[tabId] ? { ...all, [tabId]: undefined } : all))),
  ),
);
