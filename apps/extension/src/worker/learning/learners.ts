// Which sites and tabs are learning.
import { isRefusal } from '@sitebridge/protocol';
import { combineLatest, map, mergeMap, pairwise, share, startWith, type Observable } from 'rxjs';
import { allowances, paused, siteTabs } from '../state/cells';
import { isOn, scopeOf } from '../state/scope';
import type { Stage } from '../steps/prepared';
import { currentPage } from '../tab/current-page';
import { Page } from '../tab/page';
import { sharedTab } from '../tab/site-tabs';

export interface LearningStage extends Stage {
  readonly page: Page;
}

export function isLearning(siteId: string): boolean {
  return isOn(siteId, 'learn');
}

/** The ids of sites whose switch has just gone off. */
export const learningEnds$: Observable<string> = allowances.value$.pipe(
  map((all) => Object.keys(all).filter(isLearning)),
  pairwise(),
  mergeMap(([before, now]) => before.filter((siteId) => !now.includes(siteId))),
  share(),
);

/** The ids of tabs that have just begun to learn, or that were learning as the worker started. */
export const learningTabs$: Observable<number> = combineLatest([
  allowances.value$,
  siteTabs.value$,
  paused.value$,
]).pipe(
  map(([, tabs, isPaused]) =>
    tabs.filter(({ siteId, state }) => !isPaused && state === 'open' && isLearning(siteId)).map(({ tabId }) => tabId),
  ),
  startWith<number[]>([]),
  pairwise(),
  mergeMap(([before, now]) => now.filter((tabId) => !before.includes(tabId))),
  share(),
);

/** Undefined unless the tab is learning and shows an allowed page. */
export async function stageOf(tabId: number): Promise<LearningStage | undefined> {
  const siteId = sharedTab(tabId)?.siteId ?? '';
  const scope = scopeOf({ siteId, connectionId: null });
  if (isRefusal(scope) || !isLearning(siteId)) return undefined;
  const page = await currentPage(tabId, scope).catch(() => undefined);
  return page instanceof Page ? { scope, tabId, page } : undefined;
}
