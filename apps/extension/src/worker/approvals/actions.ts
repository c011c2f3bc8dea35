// The only code that changes an action's state.
import {
  hasEnded,
  LIMITS,
  refuse,
  type ActionState,
  type ActionUpdate,
  type Receipt,
  type Ticket,
} from '@sitebridge/protocol';
import { Subject, type Observable } from 'rxjs';
import type { Action } from '../../shared/stored';
import { actions, usedApprovals } from '../state/cells';

/** Plans that are queued or being prepared. A gateway that signs on again must not take them for lost. */
const unanswered = new Map<string, Ticket>();
const changes = new Subject<Action>();
const passing = new Subject<ActionUpdate>();

/** Each stored action, once its new state is saved. */
export const actionChanges$: Observable<Action> = changes;
/** All that the gateway is to be told. */
export const updates$: Observable<ActionUpdate> = passing;

export const WORKER_STOPPED: Receipt = {
  refusal: refuse(
    'outcome_lost',
    'Chrome stopped the extension while this ran. It may or may not have happened: read the page before anything else.',
  ),
};

function updateOf({ ticket, state, decision, effect, expiresAt, receipt }: Action): ActionUpdate {
  return { ticket, state, decision, effect, expiresAt, receipt };
}

function announce(action: Action): void {
  answer(updateOf(action));
  changes.next(action);
}

export function heldUpdates(): ActionUpdate[] {
  const queued = [...unanswered.values()].filter(({ id }) => !actions.value.some(({ ticket }) => ticket.id === id));
  return [
    ...actions.value.map(updateOf),
    ...queued.map((ticket): ActionUpdate => ({ ticket, state: 'running', decision: 'none' })),
  ];
}

export function expectUpdate(ticket: Ticket): void {
  unanswered.set(ticket.id, ticket);
}

export function waitingCards(): Action[] {
  return actions.value.filter(({ state }) => state === 'approval_required');
}

/** Tells the gateway. On its own, this is for a plan that changed nothing and had no card, so that nothing needs keeping. */
export function answer(update: ActionUpdate): void {
  unanswered.delete(update.ticket.id);
  passing.next(update);
}

/** False when the action wanted a card and too many wait already. */
export async function begin(action: Action): Promise<boolean> {
  let admitted = false;
  await actions.update((all) => {
    admitted = action.state !== 'approval_required' || waitingCards().length < LIMITS.waitingCards;
    const isRecent = ({ state, createdAt }: Action, index: number): boolean =>
      !hasEnded(state) || (createdAt > Date.now() - LIMITS.receiptMs && index >= all.length - LIMITS.receiptsKept);
    return admitted ? [...all.filter(isRecent), action] : all;
  });
  if (admitted) announce(action);
  return admitted;
}

/** Changes an action if it is in the state `from`. Of any number of callers, one succeeds. */
export async function move(
  id: string,
  from: ActionState,
  change: (action: Action) => Partial<Action> | undefined,
): Promise<void> {
  let moved: Action | undefined;
  await actions.update((all) => {
    const action = all.find(({ ticket, state }) => ticket.id === id && state === from);
    const changed = action && change(action);
    if (!changed) return all;
    const next = { ...action, ...changed };
    moved = hasEnded(next.state) ? { ...next, proposal: undefined, expiresAt: undefined } : next;
    return all.map((other) => (other === action ? (moved ?? other) : other));
  });
  if (!moved) return;
  if (moved.decision === 'approved') await recordUse(moved);
  announce(moved);
}

function recordUse({ ticket, state, decision, effect, createdAt }: Action): Promise<void> {
  // The key is a hash of the plan's values, which have no place on the disk.
  const record = { ticket: { ...ticket, key: '' }, state, decision, effect, createdAt };
  return usedApprovals.update((all) =>
    [...all.filter((other) => other.ticket.id !== ticket.id), record].slice(-LIMITS.receiptsKept),
  );
}

/** Ends each waiting card for which `causeOf` gives a cause. */
export async function endCards(causeOf: (card: Action) => string | false | undefined): Promise<void> {
  for (const card of waitingCards()) {
    await move(card.ticket.id, 'approval_required', (current) => {
      const cause = causeOf(current);
      if (!cause) return undefined;
      const refusal = refuse(
        'card_ended',
        `The card ended because ${cause}. Nothing was done; ask again if it is still wanted.`,
      );
      return { state: 'expired', receipt: { refusal } };
    });
  }
}

export async function forget(id: string): Promise<void> {
  const without = (all: readonly Action[]): readonly Action[] => {
    const rest = all.filter(({ ticket, state }) => ticket.id !== id || !hasEnded(state));
    return rest.length === all.length ? all : rest;
  };
  await Promise.all([actions.update(without), usedApprovals.update(without)]);
}

/** At the worker's start. Whatever was running died with the last one, and is never run again. */
export async function recover(): Promise<void> {
  const lost = (action: Action): Action =>
    action.state === 'running' ? { ...action, state: 'unknown', proposal: undefined, receipt: WORKER_STOPPED } : action;
  await usedApprovals.update((all) =>
    all.filter(({ createdAt }) => createdAt > Date.now() - 48 * LIMITS.receiptMs).map(lost),
  );
  await actions.update((all) => {
    const beforeRestart = usedApprovals.value.filter(
      ({ ticket }) => !all.some((action) => action.ticket.id === ticket.id),
    );
    return [...beforeRestart, ...all.map(lost)];
  });
}
