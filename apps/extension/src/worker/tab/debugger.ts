import type { Point } from '@sitebridge/page';
import { clip, redactText } from '@sitebridge/policy';
import { refuse, type Refusal } from '@sitebridge/protocol';
import { debounceTime, EMPTY, groupBy, merge, mergeMap, Subject, tap, type Observable } from 'rxjs';
import { debuggerCancelled, siteTabs } from '../state/cells';
import { eachInTurn, fromChrome } from '../streams';

const IDLE_MS = 30_000;

/** The debugger reaches every origin and cookie, so the worker keeps to these methods. */
type Method = 'Page.enable' | 'Input.dispatchMouseEvent';

/** Absent from the minimal extension. */
const api: typeof chrome.debugger | undefined = chrome.debugger;
const attached = new Set<number>();
const dialogs = new Map<number, Refusal>();
const uses = new Subject<number>();
const dialogOpenings = new Subject<number>();

/** The ids of tabs in which a dialog has just opened. It holds up every script in the tab. */
export const dialogOpenings$: Observable<number> = dialogOpenings;

export function openDialog(tabId: number): Refusal | undefined {
  return dialogs.get(tabId);
}

async function command(tabId: number, method: Method, params?: Record<string, unknown>): Promise<void> {
  uses.next(tabId);
  await api?.sendCommand({ tabId }, method, params);
}

async function detach(tabId: number): Promise<void> {
  attached.delete(tabId);
  dialogs.delete(tabId);
  await api?.detach({ tabId }).catch(() => undefined);
}

/** False when the work must be done without the debugger: it is missing, cancelled, or kept out by another extension. */
export async function attach(tabId: number): Promise<boolean> {
  if (!api || debuggerCancelled.value) return false;
  if (attached.has(tabId)) return (uses.next(tabId), true);
  try {
    // An earlier run of this worker may have left its attachment behind.
    await detach(tabId);
    await api.attach({ tabId }, '1.3');
    await command(tabId, 'Page.enable');
    attached.add(tabId);
    return true;
  } catch {
    return false;
  }
}

export async function trustedClick(tabId: number, { x, y }: Point): Promise<void> {
  const mouse = (type: string): Promise<void> =>
    command(tabId, 'Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 });
  await Promise.all([mouse('mousePressed'), mouse('mouseReleased')]);
}

function noteDialog(tabId: number, method: string, params: unknown): void {
  if (method === 'Page.javascriptDialogClosed') dialogs.delete(tabId);
  if (method !== 'Page.javascriptDialogOpening') return;
  const { type, message } = params as { type: string; message: string };
  const text = JSON.stringify(clip(redactText(message), 500));
  dialogs.set(tabId, refuse('dialog_open', `The page shows a dialog (${type}): ${text}. Ask the person to answer it.`));
  dialogOpenings.next(tabId);
}

async function letGoOfStrays(): Promise<void> {
  const isOpen = (tabId: number): boolean => siteTabs.value.some((tab) => tab.tabId === tabId && tab.state === 'open');
  await Promise.all([...attached].filter((tabId) => !isOpen(tabId)).map(detach));
}

/** Lets go of a tab when it is idle or outside the allowed origins, and honours the person's Cancel. */
export const debugger$: Observable<unknown> = !api
  ? EMPTY
  : merge(
      fromChrome(api.onEvent).pipe(
        tap(([{ tabId }, method, params]) => tabId !== undefined && noteDialog(tabId, method, params)),
      ),
      fromChrome(api.onDetach).pipe(
        eachInTurn(async ([{ tabId = -1 }, reason]) => {
          attached.delete(tabId);
          dialogs.delete(tabId);
          if (reason === 'canceled_by_user') await debuggerCancelled.set(true);
        }),
      ),
      uses.pipe(
        groupBy((tabId) => tabId, { duration: (tab$) => tab$.pipe(debounceTime(IDLE_MS)) }),
        mergeMap((tab$) => tab$.pipe(debounceTime(IDLE_MS))),
        eachInTurn(async (tabId) => (dialogs.has(tabId) ? uses.next(tabId) : detach(tabId))),
      ),
      siteTabs.value$.pipe(eachInTurn(letGoOfStrays)),
    );
