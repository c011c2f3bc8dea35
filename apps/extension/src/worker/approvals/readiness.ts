// The first half of every plan: resolve it against the page, and hear what the policy says.
import { highest, verdict, type Verdict } from '@sitebridge/policy';
import { isRefusal, refuse, type Effect, type Plan, type Refusal, type Ticket } from '@sitebridge/protocol';
import type { NamedTool, Proposal } from '../../shared/stored';
import { Interruption } from '../interruption';
import { prepareTrial, unfold } from '../site-tools/prepare-site-tool';
import { rehearsal } from '../site-tools/replay';
import { isGranted } from '../state/grants';
import { scopeOf, type Scope } from '../state/scope';
import { foresee } from '../steps/foresee';
import { prepare, type TabStep } from '../steps/prepare';
import type { Foreseen, Prepared } from '../steps/prepared';
import { openOwnTab, prepareReopen } from '../steps/reopen';
import { prepareStatus } from '../steps/status';
import { currentPage } from '../tab/current-page';
import { Page } from '../tab/page';
import { claimTab, tabsFor, tabsOf } from '../tab/site-tabs';

export const READ_ONLY = refuse(
  'access_denied',
  'The site is in Read only mode, and this would change something. Only the person can change the mode, in the side panel.',
);

const ANOTHER_TAB = refuse(
  'tab_closed',
  'The tab was closed or taken back, so nothing was done. Calls now go to another of yours: read the page.',
);

const NOT_FOR_DASHBOARD = refuse(
  'access_denied',
  "The dashboard may only ask for a site's status, probe it and test its tools.",
);
const NO_OPEN_TAB = refuse('tab_closed', 'The site has no open tab. Open it from the side panel first.');

export interface Ready {
  readonly scope: Scope;
  /** As they will run: a recorded site tool has become its steps. */
  readonly steps: Plan;
  readonly tool?: NamedTool;
  /** It needs no card only because of a grant for that tool. */
  readonly toolGranted?: boolean;
  readonly first: Prepared;
  /** Every step, the first included. */
  readonly plan: readonly Foreseen[];
  readonly effect: Effect;
  readonly verdict: Exclude<Verdict, 'refused'>;
  /** Absent for a plan that needs no tab, or that opens the site. */
  readonly tabId?: number;
  readonly documentId?: string;
}

export function refusalFor(error: unknown): Refusal {
  if (error instanceof Interruption) return error.refusal;
  console.error(error);
  return refuse('internal_error', `The extension failed: ${error instanceof Error ? error.message : String(error)}`);
}

function alone(scope: Scope, steps: Plan, first: Prepared): Ready {
  return { scope, steps, first, plan: [first], effect: first.effect, verdict: first.alwaysAsks ? 'card' : 'free' };
}

/** While another AI app works in the site's tabs, this one gets its own. That is a move like any other. */
async function tabFor(scope: Scope): Promise<number | undefined> {
  const tabId = await claimTab(scope);
  if (tabId !== undefined || !tabsOf(scope.siteId).length || verdict(scope.mode, 'move') !== 'free') return tabId;
  const { refusal } = (await openOwnTab(scope, false)).receipt;
  if (refusal) throw new Interruption(refusal);
  return claimTab(scope);
}

/** The dashboard holds no tab, and is told nothing that a page says. */
async function readyForDashboard(scope: Scope, [step, ...rest]: Plan, approvedSeal?: string): Promise<Ready | Refusal> {
  if (rest.length || (step?.do !== 'site_tool' && step?.do !== 'probe')) return NOT_FOR_DASHBOARD;
  const tabId = tabsOf(scope.siteId).find(({ state }) => state === 'open')?.tabId;
  if (tabId === undefined) return NO_OPEN_TAB;
  const stage = { scope, tabId, approvedSeal, page: await currentPage(tabId, scope) };
  const first = await (step.do === 'site_tool' ? prepareTrial(step, stage) : prepare(step, stage));
  if (isRefusal(first)) return first;
  const ruling = verdict(scope.mode, first.effect);
  if (ruling === 'refused') return READ_ONLY;
  return { ...alone(scope, [step], first), tabId, verdict: first.alwaysAsks ? 'card' : ruling };
}

/** `approved`: what the person said yes to. If that was opening the site, it is what is prepared even if there is a tab by now. */
export async function getReady(ticket: Ticket, plan: Plan, approved?: Proposal): Promise<Ready | Refusal> {
  const scope = scopeOf(ticket);
  if (isRefusal(scope)) return scope;
  if (plan.length === 1 && plan[0]?.do === 'status') return alone(scope, plan, prepareStatus(scope));
  if (ticket.connectionId === null) return readyForDashboard(scope, plan, approved?.seals[0]);
  const unfolded = await unfold(plan, scope);
  if (isRefusal(unfolded)) return unfolded;
  const { tool } = unfolded;
  const steps = unfolded.steps as [TabStep, ...TabStep[]];
  const own = (await tabsFor(scope)).filter(({ holder }) => holder !== undefined);
  const lostItsTab = own.length > 0 && !own.some(({ current }) => current);
  const tabId = approved && approved.tabId === undefined ? undefined : await tabFor(scope);
  if (tabId === undefined) return alone(scope, steps, prepareReopen(steps, scope));

  if (lostItsTab && !['read', 'tabs', 'goto', 'site_tool'].includes(steps[0].do)) return ANOTHER_TAB;
  const stage = { scope, tabId, approvedSeal: approved?.seals[0], page: await currentPage(tabId, scope) };
  const first = await prepare(steps[0], stage);
  if (isRefusal(first))
    return steps.length > 1 ? refuse(first.code, `Step 1: ${first.message} No step was run.`) : first;
  const foreseen = await foresee(first, steps, stage);
  if (isRefusal(foreseen)) return foreseen;
  const effect = highest(foreseen.map((step) => step.effect));
  const ruling = verdict(scope.mode, effect, scope.editsGranted);
  if (ruling === 'refused') return READ_ONLY;
  if (unfolded.dryRun) return alone(scope, plan, rehearsal(foreseen, effect));
  const toolGranted =
    tool &&
    ruling === 'card' &&
    scope.mode === 'ask' &&
    effect !== 'risky' &&
    isGranted(scope.siteId, scope.connectionId, tool.hash);
  const documentId = stage.page instanceof Page ? stage.page.documentId : undefined;
  return {
    ...{ scope, steps, tool, toolGranted, first },
    plan: foreseen,
    effect,
    tabId,
    documentId,
    verdict: foreseen.some(({ alwaysAsks }) => alwaysAsks) ? 'card' : toolGranted ? 'granted' : ruling,
  };
}
