import type { Receipt } from '@sitebridge/protocol';
import { waitingCards } from '../approvals/actions';
import { emulationNotes } from '../devtools/emulation';
import type { Scope } from '../state/scope';
import { currentPage } from '../tab/current-page';
import { Page } from '../tab/page';
import { preferred, tabsFor, tabsOf } from '../tab/site-tabs';
import { looking, type Prepared } from './prepared';

async function status(scope: Scope): Promise<Receipt> {
  const { siteId, connectionId, mode, origins, editsGranted } = scope;
  const waiting = waitingCards()
    .filter(({ ticket }) => ticket.siteId === siteId && ticket.connectionId === connectionId)
    .map(({ ticket }) => ticket.id);
  const known = { mode, origins: [...origins], waiting };
  const notes = editsGranted ? ['For now, edits need no approval.'] : [];
  const tab = connectionId === '' ? tabsOf(siteId)[0] : preferred(await tabsFor(scope));
  if (!tab) return { notes, status: { ...known, tab: 'none' } };
  notes.push(...emulationNotes(tab.tabId));
  const page = await currentPage(tab.tabId, scope);
  if (page instanceof Page) return { notes, status: { ...known, tab: 'open', page: await page.call('summary') } };
  return {
    status: { ...known, tab: page.failedUrl ? 'open' : 'away' },
    notes: page.failedUrl ? [...notes, 'The page did not load.'] : notes,
  };
}

/** The one step that needs no tab. */
export function prepareStatus(scope: Scope): Prepared {
  return looking("Read the site's status", () => status(scope));
}
