import { clip, redactText } from '@sitebridge/policy';
import {
  hasEnded,
  isRefusal,
  LIMITS,
  refuse,
  type PanelCommand,
  type Refusal,
  type RunRequest,
} from '@sitebridge/protocol';
import {
  EMPTY,
  filter,
  groupBy,
  map,
  merge,
  mergeMap,
  pairwise,
  startWith,
  switchMap,
  tap,
  timer,
  type Observable,
} from 'rxjs';
import type { Action } from '../../shared/stored';
import { actions } from '../state/cells';
import { setGrant } from '../state/grants';
import { scopeChanges$, scopeOf } from '../state/scope';
import { eachInTurn } from '../streams';
import { departures$ } from '../tab/site-tabs';
import { actionChanges$, endCards, move, waitingCards } from './actions';
import { holdFiles, takeFiles } from './files';
import { highlight } from './highlights';
import { cardMs, carryOut, consider } from './runner';

type Answer = Extract<PanelCommand, { actionId: string }>;

function answered(answer: Answer, { proposal }: Action): Partial<Action> | undefined {
  if (answer.command === 'approve') return { state: 'running', decision: 'approved' };
  if (answer.command !== 'decline') return proposal && { expiresAt: Date.now() + cardMs(proposal) };
  const reason = clip(redactText(answer.reason?.trim() ?? ''), LIMITS.reasonChars);
  return {
    state: 'declined',
    decision: 'declined',
    receipt: reason ? { notes: [`Their reason: ${JSON.stringify(reason)}`] } : undefined,
  };
}

/** The person's answer to a card. The deadline is checked here too, since a timer may be late after sleep. */
export async function decide(answer: Answer): Promise<Refusal | null> {
  const isOpen = ({ expiresAt = 0 }: Action): boolean => expiresAt > Date.now();
  const card = waitingCards().find((waiting) => waiting.ticket.id === answer.actionId && isOpen(waiting));
  if (!card?.proposal) return refuse('card_ended', 'That card had already ended.');
  const { ticket, proposal } = card;
  if (answer.command === 'reveal') return (await highlight(card, proposal.tabId, proposal.seals, true), null);
  if (answer.command === 'approve') {
    holdFiles(ticket.id, proposal.steps, answer.files ?? [], true);
    const { effect, tool } = proposal.card;
    if (answer.grant && (tool ? effect !== 'risky' : effect === 'edit') && ticket.connectionId !== null)
      await setGrant(ticket.siteId, ticket.connectionId, LIMITS.grantMs, tool);
  }
  await move(ticket.id, 'approval_required', (action) => (isOpen(action) ? answered(answer, action) : undefined));
  return null;
}

const approved$ = actionChanges$.pipe(filter(({ state, decision }) => state === 'running' && decision === 'approved'));

/** A connection works in tabs of its own, so one queue for each orders new plans and approved ones alike. A waiting card holds no place in it. */
export function work(requests$: Observable<RunRequest>): Observable<unknown> {
  return merge(
    requests$.pipe(map((request) => ({ ticket: request.ticket, run: () => consider(request) }))),
    approved$.pipe(map((action) => ({ ticket: action.ticket, run: () => carryOut(action) }))),
  ).pipe(
    groupBy(({ ticket }) => `${ticket.siteId} ${ticket.connectionId}`),
    mergeMap((queue$) => queue$.pipe(eachInTurn(({ run }) => run()))),
  );
}

/** Deadlines are stored, not timers, so a restarted worker sets this again from what it finds. */
const expiries$ = actions.value$.pipe(
  map(() => Math.min(...waitingCards().map(({ expiresAt = 0 }) => expiresAt))),
  switchMap((soonest) => (soonest === Infinity ? EMPTY : timer(Math.max(0, soonest - Date.now()), 1_000))),
  eachInTurn(() => endCards(({ expiresAt = 0 }) => expiresAt <= Date.now() && 'no one answered it in time')),
);

/** Every way for a card to end without the person's answer. A person who has taken over is expected to navigate. */
export const endings$: Observable<unknown> = merge(
  expiries$,
  departures$.pipe(
    eachInTurn(({ tabId, cause, navigated }) =>
      endCards(
        ({ proposal }) => proposal?.tabId === tabId && !(navigated && proposal.card.handover !== undefined) && cause,
      ),
    ),
  ),
  scopeChanges$.pipe(
    eachInTurn(() =>
      endCards(({ ticket }) => isRefusal(scopeOf(ticket)) && 'the person paused SiteBridge, or took its access away'),
    ),
  ),
  actionChanges$.pipe(tap(({ ticket, state }) => hasEnded(state) && takeFiles(ticket.id))),
);

/** Rings the targets of each card that appears or is extended, and clears those of each that goes. */
export const highlights$: Observable<unknown> = actions.value$.pipe(
  map(waitingCards),
  startWith<Action[]>([]),
  pairwise(),
  mergeMap(([before, now]) => [
    ...now.filter((card) => !before.includes(card)),
    ...before
      .filter((card) => !now.some(({ ticket }) => ticket.id === card.ticket.id))
      .map((card): Action => ({ ...card, state: 'running' })),
  ]),
  eachInTurn((card) => highlight(card, card.proposal?.tabId, card.proposal?.seals ?? [])),
);
