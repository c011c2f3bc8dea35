import type { Receipt } from '@sitebridge/protocol';
import { waitingCards } from '../approvals/actions';
import type { Scope } from '../state/scope';
import { currentPage, Page } from '../tab/page';
import { tabOf } from '../tab/site-tabs';
import type { Prepared } from './prepared';

async function status(scope: Scope): Promise<Receipt> {
  const { siteId, connectionId, mode, origins } = scope;
  const waiting = waitingCards()
    .filter(({ ticket }) => ticket.siteId === siteId && ticket.connectionId === connectionId)
    .map(({ ticket }) => ticket.id);
  const known = { mode, origins: [...origins], waiting };
  const tab = tabOf(siteId);
  if (!tab) return { status: { ...known, tab: 'none' } };
  const page = await currentPage(tab.tabId, scope);
  if (page instanceof Page) return { status: { ...known, tab: 'open', page: await page.call('summary') } };
  return {
    status: { ...known, tab: page.failedUrl ? 'open' : 'away' },
    notes: page.failedUrl ? ['The page did not load.'] : [],
  };
}

/** The one step that needs no tab. */
export function prepareStatus(scope: Scope): Prepared {
  return { effect: 'read', shown: { verb: "Read the site's status" }, seal: '', commit: () => status(scope) };
}
