import { isRefusal, LIMITS } from '@sitebridge/protocol';
import type { Action } from '../../shared/stored';
import { scopeOf } from '../state/scope';
import { currentPage } from '../tab/current-page';
import { dialogIn } from '../tab/dialogs';
import { focusTab } from '../tab/opening';
import { Page } from '../tab/page';

/** Rings a card's targets on the page while it waits, and takes the rings away after. */
export async function highlight(
  { ticket, state }: Action,
  tabId: number | undefined,
  seals: readonly string[],
  reveal = false,
): Promise<void> {
  const scope = scopeOf(ticket);
  if (isRefusal(scope) || tabId === undefined) return;
  if (reveal) await focusTab(tabId);
  if (dialogIn(tabId)) return;
  try {
    const page = await currentPage(tabId, scope, 0);
    if (page instanceof Page)
      await page.callAll('highlight', ticket.id, state === 'approval_required' ? seals : [], LIMITS.cardMs, reveal);
  } catch {
    // The page has gone, and its rings with it.
  }
}
