// Offers to look for an API when learning has shown nothing.
import { delay, tap, type Observable } from 'rxjs';
import { send } from '../link/link';
import { link, offeredTools } from '../state/cells';
import { sharedTab } from '../tab/site-tabs';
import { hasFoundTools } from './drafts';
import { isLearning, learningTabs$ } from './learners';
import { lessonOf, reviseLesson } from './lessons';

const PATIENCE_MS = 6_000;

function consider(tabId: number): void {
  const { siteId = '', state } = sharedTab(tabId) ?? {};
  const { evidence, described, hasAskedToProbe } = lessonOf(siteId);
  const hasAny =
    evidence.length + described.length > 0 || hasFoundTools(siteId) || offeredTools.value[siteId]?.tools.length;
  if (!isLearning(siteId) || state !== 'open' || hasAny || hasAskedToProbe || !link.value.online) return;
  reviseLesson(siteId, () => ({ hasAskedToProbe: true }));
  send({ event: 'find_api', data: { siteId } });
}

export const askingToProbe$: Observable<unknown> = learningTabs$.pipe(delay(PATIENCE_MS), tap(consider));
