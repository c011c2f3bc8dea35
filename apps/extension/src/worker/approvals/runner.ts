// Every plan takes this one path: prepare, ask if the policy says so, then commit exactly what was shown.
import { highest, verdict } from '@sitebridge/policy';
import {
  isRefusal,
  LIMITS,
  refuse,
  type Plan,
  type Receipt,
  type Refusal,
  type RunRequest,
  type Ticket,
} from '@sitebridge/protocol';
import type { Action, Proposal } from '../../shared/stored';
import { Interruption } from '../interruption';
import { scopeOf, type Scope } from '../state/scope';
import { prepare } from '../steps/prepare';
import type { Prepared } from '../steps/prepared';
import { prepareReopen } from '../steps/reopen';
import { prepareStatus } from '../steps/status';
import { currentPage, Page } from '../tab/page';
import { tabOf } from '../tab/site-tabs';
import { answer, begin, move, waitingCards } from './actions';

const READ_ONLY = refuse(
  'access_denied',
  'The site is in Read only mode, and this would change something. Only the person can change the mode, in the side panel.',
);
const CHANGED = refuse(
  'stale_target',
  'The page, target or form changed while the card waited, so nothing was done. Read the page again.',
);
const TOO_MANY = refuse(
  'rate_limited',
  `${LIMITS.waitingCards} cards are waiting already. Let the person answer them first.`,
);

interface Ready extends Pick<Proposal, 'tabId' | 'documentId'> {
  readonly scope: Scope;
  readonly prepared: Prepared;
  readonly asks: boolean;
}

function refusalFor(error: unknown): Refusal {
  if (error instanceof Interruption) return error.refusal;
  console.error(error);
  return refuse('internal_error', `The extension failed: ${error instanceof Error ? error.message : String(error)}`);
}

/** `reopening`: the person was asked to open the site, so that is what is prepared even if it has a tab by now. */
async function getReady(ticket: Ticket, [step, ...rest]: Plan, reopening = false): Promise<Ready | Refusal> {
  const scope = scopeOf(ticket);
  if (isRefusal(scope)) return scope;
  if (!step || rest.length) return refuse('invalid_input', 'This extension runs one step at a time.');
  if (step.do === 'status') return { scope, prepared: prepareStatus(scope), asks: false };
  if (ticket.connectionId === null) return refuse('access_denied', "The dashboard may ask only for a site's status.");
  const tabId = tabOf(scope.siteId)?.tabId;
  if (tabId === undefined || reopening) return { scope, prepared: prepareReopen(step, scope), asks: true };

  const page = await currentPage(tabId, scope);
  const prepared = await prepare(step, { scope, tabId, page });
  if (isRefusal(prepared)) return prepared;
  const ruling = verdict(scope.mode, prepared.effect);
  if (ruling === 'refused') return READ_ONLY;
  const documentId = page instanceof Page ? page.documentId : undefined;
  return { scope, prepared, tabId, documentId, asks: ruling === 'card' || prepared.alwaysAsks === true };
}

async function commit({ prepared }: Ready): Promise<Pick<Action, 'state'> & { receipt: Receipt }> {
  let sent = false;
  try {
    const receipt = await prepared.commit(() => (sent = true));
    return { state: receipt.refusal ? 'failed' : 'completed', receipt };
  } catch (error) {
    const refusal = refusalFor(error);
    if (!sent || prepared.effect === 'move') return { state: 'failed', receipt: { refusal } };
    return {
      state: 'unknown',
      receipt: { refusal, notes: ['It may or may not have happened. Read the page before anything else.'] },
    };
  }
}

async function ask(
  { ticket, client, steps }: RunRequest,
  { scope, prepared, tabId, documentId }: Ready,
): Promise<Refusal | undefined> {
  const opening =
    tabId === undefined &&
    waitingCards().find((card) => card.ticket.siteId === ticket.siteId && card.proposal?.tabId === undefined);
  if (opening) {
    const which = opening.ticket.connectionId === ticket.connectionId ? ` (${opening.ticket.id})` : '';
    return refuse(
      'tab_closed',
      `The site has no tab, and a card${which} already asks the person to open it. Call again once they have.`,
    );
  }
  const { effect, shown, page, seal } = prepared;
  const origins = tabId === undefined ? scope.origins : undefined;
  const card = { connection: scope.connection, client, site: scope.site, page, effect, steps: [shown], origins };
  const createdAt = Date.now();
  const waiting = {
    state: 'approval_required',
    decision: 'none',
    createdAt,
    expiresAt: createdAt + LIMITS.cardMs,
  } as const;
  return (await begin({ ticket, effect, ...waiting, proposal: { steps, card, tabId, documentId, seals: [seal] } }))
    ? undefined
    : TOO_MANY;
}

async function runFreely(ticket: Ticket, ready: Ready): Promise<undefined> {
  const { effect } = ready.prepared;
  if (effect === 'read') return void answer({ ticket, effect, decision: 'free', ...(await commit(ready)) });
  // Saved first: if the worker dies now, its next start reports "unknown" and does not run this again.
  await begin({ ticket, effect, state: 'running', decision: 'free', createdAt: Date.now() });
  const ending = await commit(ready);
  await move(ticket.id, 'running', () => ending);
  return undefined;
}

/** Takes a new plan as far as it can go without the person. */
export async function consider(request: RunRequest): Promise<void> {
  const { ticket, steps } = request;
  const refusal = await getReady(ticket, steps)
    .then((ready) => (isRefusal(ready) ? ready : ready.asks ? ask(request, ready) : runFreely(ticket, ready)))
    .catch(refusalFor);
  if (refusal) answer({ ticket, state: 'failed', decision: 'refused', receipt: { refusal } });
}

function isAsShown({ prepared, tabId, documentId }: Ready, { card, seals, ...shown }: Proposal): boolean {
  const noRiskier = highest([prepared.effect, card.effect]) === card.effect;
  return tabId === shown.tabId && documentId === shown.documentId && prepared.seal === seals[0] && noRiskier;
}

/** Runs an action whose approval is already saved as used, after checking everything again. */
export async function carryOut({ ticket, proposal }: Action): Promise<void> {
  if (!proposal) return;
  const ready = await getReady(ticket, proposal.steps, proposal.tabId === undefined).catch(refusalFor);
  const refusal = isRefusal(ready) ? ready : isAsShown(ready, proposal) ? undefined : CHANGED;
  const ending =
    refusal || isRefusal(ready) ? ({ state: 'failed', receipt: { refusal } } as const) : await commit(ready);
  await move(ticket.id, 'running', () => ending);
}
