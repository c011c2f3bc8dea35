import { redactUrl, verdict } from '@sitebridge/policy';
import { isRefusal, LIMITS, refuse } from '@sitebridge/protocol';
import { readChromeAccess } from '../sites';
import { originsOf, type Scope } from '../state/scope';
import { observe, type Observation } from '../tab/observe';
import { openTab } from '../tab/opening';
import { claimTab, tabsOf } from '../tab/site-tabs';
import { prepare, type TabStep } from './prepare';
import { outcomeOf, type Outcome, type Prepared } from './prepared';
import { TOO_MANY_TABS } from './tabs';

const NO_ACCESS = refuse(
  'access_denied',
  'Chrome has not given access to the site. Ask the person to press "Allow & open".',
);
const NOT_RUN = refuse(
  'stale_target',
  'The site is open again, but the step was meant for the old tab and did not run. Its refs are gone; use those below.',
);

/** Opens the start URL for a connection that has no tab, and waits for the page. */
export async function openOwnTab(scope: Scope, active: boolean): Promise<Observation> {
  if (tabsOf(scope.siteId).length >= LIMITS.tabsPerSite) return { receipt: { refusal: TOO_MANY_TABS } };
  const tabId =
    (await claimTab(scope)) ?? (await openTab(scope.siteId, scope.startUrl, { active, holder: scope.connectionId }));
  if (tabId === undefined)
    return {
      receipt: {
        refusal: refuse(
          'tab_closed',
          'Chrome did not open the tab. Ask the person to open the site from the side panel.',
        ),
      },
    };
  return observe({ tabId, scope, page: undefined, reports: active, silentMs: 0, quietMs: 0 }, () =>
    Promise.resolve(null),
  );
}

async function reopen(steps: readonly TabStep[], scope: Scope): Promise<Outcome> {
  await readChromeAccess();
  if (originsOf(scope.siteId).length < scope.origins.length) return { refusal: NO_ACCESS };
  const opened = await openOwnTab(scope, true);
  const tabId = await claimTab(scope);
  if (!opened.page || opened.detour || tabId === undefined)
    return { ...outcomeOf(opened), refusal: opened.receipt.refusal ?? opened.detour, detour: undefined };
  // The card showed only the opening, so nothing more runs than would have needed no card.
  const [step, ...rest] = steps;
  const prepared =
    !step || rest.length || ('target' in step && step.target)
      ? NOT_RUN
      : await prepare(step, { scope, tabId, page: opened.page });
  if (isRefusal(prepared) || prepared.alwaysAsks || verdict(scope.mode, prepared.effect) !== 'free') {
    return { ...opened.receipt, refusal: isRefusal(prepared) ? prepared : NOT_RUN };
  }
  const outcome = await prepared.commit({ sending: () => undefined, last: true });
  return outcome.page?.heading || outcome.refusal ? outcome : { ...outcome, page: opened.receipt.page };
}

/** What becomes of a plan when its connection has no tab, as after a restart of Chrome. */
export function prepareReopen(steps: readonly TabStep[], scope: Scope): Prepared {
  return {
    effect: 'move',
    alwaysAsks: true,
    shown: { verb: 'Open the site again', destination: redactUrl(scope.startUrl) },
    seal: '',
    commit: () => reopen(steps, scope),
  };
}
