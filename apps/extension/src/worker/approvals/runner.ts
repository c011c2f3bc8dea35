// Every plan takes this one path: prepare, ask if the policy says so, then commit exactly what was shown.
import { highest } from '@sitebridge/policy';
import { byteLength, isRefusal, LIMITS, refuse, type Refusal, type RunRequest } from '@sitebridge/protocol';
import type { Action, CardStep, Proposal } from '../../shared/stored';
import { answer, begin, move, waitingCards } from './actions';
import { execute } from './execution';
import { holdFiles, takeFiles } from './files';
import { getReady, refusalFor, type Ready } from './readiness';

const CHANGED = refuse(
  'stale_target',
  'The page, target or form changed while the card waited, so nothing was done. Read the page again.',
);
const TOO_MANY = refuse(
  'rate_limited',
  `${LIMITS.waitingCards} cards are waiting already. Let the person answer them first.`,
);

export function cardMs({ card }: Pick<Proposal, 'card'>): number {
  return card.handover === undefined ? LIMITS.cardMs : LIMITS.handoverMs;
}

function withSizes({ plan }: Ready, { steps, files = [] }: RunRequest): CardStep[] {
  const named = steps.filter((step) => step.do === 'upload' && step.value !== undefined);
  return plan.map(({ shown }, index) => {
    const file = files[named.findIndex((step) => step === steps[index])];
    return file && shown.to
      ? { ...shown, to: `${file.name} (${byteLength(file)} bytes, from the uploads folder)` }
      : shown;
  });
}

async function ask(request: RunRequest, ready: Ready): Promise<Refusal | undefined> {
  const { ticket, client, steps, files = [] } = request;
  const { scope, first, plan, effect, tabId, documentId } = ready;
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
  const card = {
    ...{ connection: scope.connection, client, site: scope.site, effect, steps: withSizes(ready, request) },
    tool: ready.tool,
    page: first.page ?? plan.find(({ page }) => page)?.page,
    origins: tabId === undefined ? scope.origins : undefined,
    handover: tabId !== undefined && steps[0]?.do === 'handover' ? steps[0].value : undefined,
  };
  const createdAt = Date.now();
  const proposal = { steps, card, tabId, documentId, seals: plan.map(({ seal }) => seal) };
  holdFiles(ticket.id, steps, files, false);
  if (
    await begin({
      ticket,
      effect,
      state: 'approval_required',
      decision: 'none',
      createdAt,
      expiresAt: createdAt + cardMs(proposal),
      proposal,
    })
  )
    return undefined;
  takeFiles(ticket.id);
  return TOO_MANY;
}

async function runUnasked({ ticket }: RunRequest, ready: Ready, decision: 'free' | 'granted'): Promise<undefined> {
  const { effect } = ready;
  const mandate = { ready, files: new Map(), approved: ready.toolGranted ? effect : undefined };
  if (effect === 'read') return void answer({ ticket, effect, decision, ...(await execute(mandate)) });
  // Saved first: if the worker dies now, its next start reports "unknown" and does not run this again.
  await begin({ ticket, effect, state: 'running', decision, createdAt: Date.now() });
  const ending = await execute(mandate);
  await move(ticket.id, 'running', () => ending);
  return undefined;
}

/** Takes a new plan as far as it can go without the person. */
export async function consider(request: RunRequest): Promise<void> {
  const { ticket, steps } = request;
  const refusal = await getReady(ticket, steps)
    .then((ready) =>
      isRefusal(ready)
        ? ready
        : ready.verdict === 'card'
          ? ask(request, ready)
          : runUnasked(request, ready, ready.verdict),
    )
    .catch(refusalFor);
  if (refusal) answer({ ticket, state: 'failed', decision: 'refused', receipt: { refusal } });
}

function isAsShown({ plan, effect, tabId, documentId }: Ready, { card, seals, ...shown }: Proposal): boolean {
  // The whole point of a handover is that the person changes the page.
  if (card.handover !== undefined) return true;
  const noRiskier = highest([effect, card.effect]) === card.effect;
  return (
    tabId === shown.tabId &&
    documentId === shown.documentId &&
    noRiskier &&
    plan.every(({ seal }, index) => seal === seals[index])
  );
}

/** Runs an action whose approval is already saved as used, after checking everything again. */
export async function carryOut({ ticket, proposal }: Action): Promise<void> {
  if (!proposal) return;
  const { steps, card } = proposal;
  const files = takeFiles(ticket.id);
  const ready = await getReady(ticket, steps, proposal).catch(refusalFor);
  const ending =
    isRefusal(ready) || !isAsShown(ready, proposal)
      ? ({ state: 'failed', receipt: { refusal: isRefusal(ready) ? ready : CHANGED } } as const)
      : await execute({ ready, approved: card.effect, files });
  await move(ticket.id, 'running', () => ending);
}
