import { filter, merge, tap, type Observable } from 'rxjs';
import type { PageNotice } from '../../shared/page-call';
import { fromChrome } from '../streams';
import { isAttached } from './debugger';
import { dialogClosed, dialogOpened } from './dialogs';
import { navigations$ } from './navigation';
import { sharedTab } from './site-tabs';

function notice({ dialog }: PageNotice, tabId: number | undefined): void {
  if (tabId === undefined || dialog === undefined || sharedTab(tabId)?.state !== 'open') return;
  if (dialog) dialogOpened(tabId, { type: String(dialog.type), message: String(dialog.message) }, !isAttached(tabId));
  // With the debugger there, its word comes first, and this one could be late enough to close the next dialog.
  else if (!isAttached(tabId)) dialogClosed(tabId);
}

/** What shared pages say of their dialogs. A page that lies can only make itself seem blocked. */
export const pageNotices$: Observable<unknown> = merge(
  fromChrome(chrome.runtime.onMessage).pipe(tap(([message, { tab }]) => notice(message as PageNotice, tab?.id))),
  navigations$.pipe(
    filter(({ kind }) => kind === 'committed'),
    tap(({ tabId }) => dialogClosed(tabId)),
  ),
);
