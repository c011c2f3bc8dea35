import { redactUrl, verdict } from '@sitebridge/policy';
import { isRefusal, refuse, type Receipt, type Step } from '@sitebridge/protocol';
import { readChromeAccess } from '../sites';
import { originsOf, type Scope } from '../state/scope';
import { asNews, observe } from '../tab/observe';
import { showTab, tabOf } from '../tab/site-tabs';
import { prepare } from './prepare';
import type { Prepared } from './prepared';

const NO_ACCESS = refuse(
  'access_denied',
  'Chrome has not given access to the site. Ask the person to press "Allow & open".',
);
const NOT_RUN = refuse(
  'stale_target',
  'The site is open again, but the step was meant for the old tab and did not run. Its refs are gone; use those below.',
);

async function reopen(step: Exclude<Step, { do: 'status' }>, scope: Scope): Promise<Receipt> {
  await readChromeAccess();
  if (originsOf(scope.siteId).length < scope.origins.length) return { refusal: NO_ACCESS };
  await showTab(scope.siteId);
  const tabId = tabOf(scope.siteId)?.tabId;
  if (tabId === undefined)
    return {
      refusal: refuse(
        'tab_closed',
        'Chrome did not open the tab. Ask the person to open the site from the side panel.',
      ),
    };
  const opened = await observe(tabId, scope, undefined, () => Promise.resolve(null));
  if (!opened.page || opened.detour) return { ...asNews(opened), refusal: opened.detour };
  // The card showed only the opening, so nothing more runs than would have needed no card.
  const prepared = 'target' in step && step.target ? NOT_RUN : await prepare(step, { scope, tabId, page: opened.page });
  if (isRefusal(prepared) || verdict(scope.mode, prepared.effect) !== 'free')
    return { ...opened.receipt, refusal: isRefusal(prepared) ? prepared : NOT_RUN };
  const receipt = await prepared.commit(() => undefined);
  return receipt.page?.heading || receipt.refusal ? receipt : { ...receipt, page: opened.receipt.page };
}

/** What becomes of a step when the site has no tab, as after a restart of Chrome. */
export function prepareReopen(step: Exclude<Step, { do: 'status' }>, scope: Scope): Prepared {
  return {
    effect: 'move',
    alwaysAsks: true,
    shown: { verb: 'Open the site again', destination: redactUrl(scope.startUrl) },
    seal: '',
    commit: () => reopen(step, scope),
  };
}
