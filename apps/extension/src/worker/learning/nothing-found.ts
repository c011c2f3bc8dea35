// Offers to look for an API when learning has shown nothing.
import { delay, merge, tap, type Observable } from 'rxjs';
import type { Action } from '../../shared/stored';
import { actionChanges$, endCards } from '../approvals/actions';
import { send } from '../link/link';
import { link, offeredTools } from '../state/cells';
import { eachInTurn } from '../streams';
import { sharedTab } from '../tab/site-tabs';
import { draftChanges$, hasFoundTools } from './drafts';
import { isLearning, learningEnds$, learningTabs$ } from './learners';
import { lessonOf, reviseLesson } from './lessons';

const PATIENCE_MS = 6_000;

/** The sites whose card came unasked, and may still wait. */
const asked = new Set<string>();

function consider(tabId: number): void {
  const { siteId = '', state } = sharedTab(tabId) ?? {};
  const { evidence, described, hasAskedToProbe } = lessonOf(siteId);
  const hasAny =
    evidence.length + described.length > 0 || hasFoundTools(siteId) || offeredTools.value[siteId]?.tools.length;
  if (!isLearning(siteId) || state !== 'open' || hasAny || hasAskedToProbe || !link.value.online) return;
  reviseLesson(siteId, () => ({ hasAskedToProbe: true }));
  asked.add(siteId);
  send({ event: 'find_api', data: { siteId } });
}

function isUnasked({ ticket, proposal }: Action): boolean {
  const [step] = proposal?.steps ?? [];
  return asked.has(ticket.siteId) && step?.do === 'probe' && !step.requests;
}

function withdraw(): Promise<void> {
  const isMoot = ({ ticket: { siteId } }: Action): boolean => !isLearning(siteId) || hasFoundTools(siteId);
  return endCards((card) => isUnasked(card) && isMoot(card) && 'learning has found tools, or has ended');
}

export const askingToProbe$: Observable<unknown> = merge(
  learningTabs$.pipe(delay(PATIENCE_MS), tap(consider)),
  merge(draftChanges$, learningEnds$, actionChanges$).pipe(eachInTurn(withdraw)),
  actionChanges$.pipe(
    tap(
      ({ ticket, state }) =>
        ticket.connectionId === null && state !== 'approval_required' && asked.delete(ticket.siteId),
    ),
  ),
);
