import type { DialogNotice } from '@sitebridge/page';
import { refuse, type Refusal } from '@sitebridge/protocol';
import { Subject, type Observable } from 'rxjs';

/** The page's own notice has the text, redacted. The debugger's comes at about the same time, and waits this long for it. */
const NOTICE_MS = 150;

export interface Dialog extends Partial<DialogNotice> {
  /** Only a debugger that was attached before it opened can answer it. */
  readonly answerable?: boolean;
}

const dialogs = new Map<number, Dialog>();
const openings = new Subject<number>();

/** The ids of tabs in which a dialog has just opened. It holds up every script in the tab. */
export const dialogOpenings$: Observable<number> = openings;

export function dialogIn(tabId: number): Dialog | undefined {
  return dialogs.get(tabId);
}

export function describeDialog({ type = 'dialog', message }: Dialog): string {
  return type === 'beforeunload'
    ? 'a "Leave site?" dialog'
    : `${type} ${message === undefined ? '(its text is withheld)' : JSON.stringify(message)}`;
}

export function dialogRefusal(tabId: number): Refusal | undefined {
  const dialog = dialogs.get(tabId);
  const next = dialog?.answerable
    ? 'Answer it with a dialog step.'
    : 'Only the person can answer this one; ask them to.';
  return dialog && refuse('dialog_open', `The page shows ${describeDialog(dialog)}. ${next}`);
}

/** The page and the debugger each report half. `alone`: the other report is not to be expected. */
export function dialogOpened(tabId: number, report: Dialog, alone: boolean): void {
  const known = dialogs.get(tabId);
  const dialog = { ...known, ...report };
  dialogs.set(tabId, dialog);
  if (known || alone) openings.next(tabId);
  else setTimeout(() => dialogs.get(tabId) === dialog && openings.next(tabId), NOTICE_MS);
}

export function dialogClosed(tabId: number): void {
  dialogs.delete(tabId);
}
