import { isRefusal, LIMITS, type RunRequest } from '@sitebridge/protocol';
import { EMPTY, filter, groupBy, map, merge, mergeMap, switchMap, timer, type Observable } from 'rxjs';
import { actions } from '../state/cells';
import { scopeChanges$, scopeOf } from '../state/scope';
import { eachInTurn } from '../streams';
import { departures$ } from '../tab/site-tabs';
import { actionChanges$, endCards, move, waitingCards } from './actions';
import { carryOut, consider } from './runner';

/** The person's answer to a card. The deadline is checked here too, since a timer may be late after sleep. */
export function decide(actionId: string, answer: 'approve' | 'decline' | 'extend'): Promise<void> {
  return move(actionId, 'approval_required', ({ expiresAt = 0 }) => {
    if (expiresAt <= Date.now()) return undefined;
    if (answer === 'extend') return { expiresAt: Date.now() + LIMITS.cardMs };
    return answer === 'approve'
      ? { state: 'running', decision: 'approved' }
      : { state: 'declined', decision: 'declined' };
  });
}

const approved$ = actionChanges$.pipe(filter(({ state, decision }) => state === 'running' && decision === 'approved'));

/** One queue for each site's tab orders new plans and approved ones alike. A waiting card holds no place in it. */
export function work(requests$: Observable<RunRequest>): Observable<unknown> {
  return merge(
    requests$.pipe(map((request) => ({ siteId: request.ticket.siteId, run: () => consider(request) }))),
    approved$.pipe(map((action) => ({ siteId: action.ticket.siteId, run: () => carryOut(action) }))),
  ).pipe(
    groupBy(({ siteId }) => siteId),
    mergeMap((site$) => site$.pipe(eachInTurn(({ run }) => run()))),
  );
}

/** Deadlines are stored, not timers, so a restarted worker sets this again from what it finds. */
const expiries$ = actions.value$.pipe(
  map(() => Math.min(...waitingCards().map(({ expiresAt = 0 }) => expiresAt))),
  switchMap((soonest) => (soonest === Infinity ? EMPTY : timer(Math.max(0, soonest - Date.now()), 1_000))),
  eachInTurn(() => endCards(({ expiresAt = 0 }) => expiresAt <= Date.now() && 'no one answered it in time')),
);

/** Every way for a card to end without the person's answer. */
export const endings$: Observable<unknown> = merge(
  expiries$,
  departures$.pipe(eachInTurn(({ tabId, cause }) => endCards(({ proposal }) => proposal?.tabId === tabId && cause))),
  scopeChanges$.pipe(
    eachInTurn(() => endCards(({ ticket }) => isRefusal(scopeOf(ticket)) && 'the site or connection lost its access')),
  ),
);
