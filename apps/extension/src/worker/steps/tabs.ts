import { clip, redactText } from '@sitebridge/policy';
import { isRefusal, LIMITS, refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import type { SiteTab } from '../../shared/stored';
import { Interruption } from '../interruption';
import type { Scope } from '../state/scope';
import { currentPage } from '../tab/current-page';
import { observe } from '../tab/observe';
import { openTab } from '../tab/opening';
import { Page } from '../tab/page';
import { claimTab, hold, release, reviseTab, sharedTab, tabsFor, tabsOf } from '../tab/site-tabs';
import { COMPOSED_WARNING, composedEffect, isOrdinaryAddress, resolveAddress, shownAddress } from './address';
import { arrivalOf } from './goto';
import { looking, outcomeOf, watchFor, type Outcome, type Prepared, type Stage, type Turn } from './prepared';

/** One answer for a handle that was revoked, has expired, was closed or is another's, so that none can be told from the rest. */
const NO_SUCH_TAB = refuse('access_denied', 'That is not a tab that this connection can use. List the tabs.');
export const TOO_MANY_TABS = refuse('too_large', `The site has ${LIMITS.tabsPerSite} tabs already. Close one first.`);

async function headingOf({ tabId }: SiteTab, scope: Scope): Promise<{ title: string; url: string } | undefined> {
  try {
    const page = await currentPage(tabId, scope, 0);
    return page instanceof Page ? await page.call('summary') : undefined;
  } catch (error) {
    if (error instanceof Interruption) return undefined;
    throw error;
  }
}

async function list(scope: Scope): Promise<Outcome> {
  const notes: string[] = [];
  // One after another, since a site's tabs count their refs together.
  for (const tab of await tabsFor(scope)) {
    const page = await headingOf(tab, scope);
    const where = page ? `${JSON.stringify(page.title)} ${page.url}` : '(cannot be read now)';
    notes.push(
      [tab.handle, tab.current && '(focused)', tab.label && JSON.stringify(tab.label), where].filter(Boolean).join(' '),
    );
  }
  return { notes };
}

export async function openInNewTab(stage: Stage, turn: Turn, address: string, ordinary: boolean): Promise<Outcome> {
  const { scope } = stage;
  if (tabsOf(scope.siteId).length >= LIMITS.tabsPerSite) return { refusal: TOO_MANY_TABS };
  turn.sending();
  const since = Date.now();
  const tabId = await openTab(scope.siteId, address, { active: false, holder: scope.connectionId });
  if (tabId === undefined) return { refusal: refuse('tab_closed', 'Chrome did not open the tab.') };
  const note = `Now in a new tab: ${sharedTab(tabId)?.handle}.`;
  const observation = await observe(
    { ...watchFor(stage, turn), tabId, since, page: undefined, freeAddress: ordinary ? address : undefined },
    () => Promise.resolve(note),
  );
  const outcome = ordinary ? await arrivalOf(observation, address, scope.origins) : outcomeOf(observation);
  if (sharedTab(tabId) && observation.page) return { ...outcome, openedTab: tabId };
  // Chrome closes a new tab whose address turns out to be a file.
  if (!sharedTab(tabId)) await hold(stage.tabId, scope.connectionId);
  return { ...outcome, notes: outcome.notes?.filter((line) => line !== note || sharedTab(tabId)) };
}

async function prepareOpen({ url, label }: StepOf<'tabs'>, stage: Stage): Promise<Prepared | Refusal> {
  const address = url === undefined ? stage.scope.startUrl : resolveAddress(url, stage);
  if (isRefusal(address)) return address;
  const ordinary = await isOrdinaryAddress(address, stage);
  return {
    effect: ordinary ? 'move' : composedEffect(address),
    shown: {
      verb: 'Open a new tab',
      destination: await shownAddress(address, stage),
      warning: ordinary ? undefined : COMPOSED_WARNING,
    },
    seal: address,
    async commit(turn) {
      const outcome = await openInNewTab(stage, turn, address, ordinary);
      const opened = (await tabsFor(stage.scope)).find(({ current, tabId }) => current && tabId !== stage.tabId);
      if (opened && label) await reviseTab(opened.tabId, { label });
      return outcome;
    },
  };
}

/** The person's own view stays where it is: only the connection's calls move. */
async function focus({ tabId }: SiteTab, scope: Scope): Promise<Outcome> {
  if (!(await hold(tabId, scope.connectionId))) return { refusal: NO_SUCH_TAB };
  const page = await currentPage(tabId, scope);
  return page instanceof Page ? page.callWithFrames({}, 'read', { max_chars: LIMITS.receiptChars }) : list(scope);
}

export async function prepareTabs(step: StepOf<'tabs'>, stage: Stage): Promise<Prepared | Refusal> {
  const { scope } = stage;
  const { action = 'list', label } = step;
  if (action === 'list') return looking('List the tabs', () => list(scope));
  if (action === 'open') return prepareOpen(step, stage);
  const tab = (await tabsFor(scope)).find(({ handle, label: name, tabId }) =>
    step.tab ? step.tab === handle || step.tab === name : tabId === stage.tabId,
  );
  if (!tab) return NO_SUCH_TAB;
  if (action === 'focus') return looking('Switch tabs', () => focus(tab, scope));
  if (action === 'label') {
    return looking('Label a tab', () =>
      reviseTab(tab.tabId, { label: label ? clip(redactText(label), LIMITS.nameChars) : undefined }).then(() =>
        list(scope),
      ),
    );
  }
  const page = await headingOf(tab, scope);
  return {
    effect: 'commit',
    // A tab outside the site is the person's own browsing.
    alwaysAsks: !page,
    shown: {
      verb: 'Close the tab',
      target: page?.title,
      destination: page?.url,
      warning: 'Anything unsent in it is lost.',
    },
    seal: `${tab.handle} ${page?.url}`,
    async commit({ sending }) {
      sending();
      await chrome.tabs.remove(tab.tabId);
      await release(({ tabId }) => tabId === tab.tabId, 'the tab was closed');
      await claimTab(scope);
      return list(scope);
    },
  };
}
