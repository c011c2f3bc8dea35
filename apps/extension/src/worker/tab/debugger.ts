import {
  debounceTime,
  EMPTY,
  filter,
  firstValueFrom,
  from,
  groupBy,
  merge,
  mergeMap,
  of,
  Subject,
  tap,
  timeout,
  type Observable,
} from 'rxjs';
import { debuggerCancelled, paused, siteTabs } from '../state/cells';
import { eachInTurn, fromChrome } from '../streams';
import { dialogClosed, dialogIn, dialogOpened } from './dialogs';
import { sharedTab } from './site-tabs';

const IDLE_MS = 30_000;
/** A hung page answers no command. */
const ENABLE_MS = 5_000;
const COMMAND_MS = 20_000;
const FIRST_FRAME_MS = 1_000;
const TWO_FRAMES_MS = 40;

/** The debugger reaches every origin and cookie, so the worker keeps to these methods. */
type Method =
  | 'Emulation.setDeviceMetricsOverride'
  | 'Emulation.setEmulatedMedia'
  | 'Emulation.setFocusEmulationEnabled'
  | 'Input.dispatchKeyEvent'
  | 'Input.dispatchMouseEvent'
  | 'Page.captureScreenshot'
  | 'Page.enable'
  | 'Page.handleJavaScriptDialog'
  | 'Page.printToPDF'
  | 'Page.screencastFrameAck'
  | 'Page.startScreencast';

/** Absent from the minimal extension. */
const api: typeof chrome.debugger | undefined = chrome.debugger;
/** With the time at which each was attached. */
const attached = new Map<number, number>();
const lent = new Set<number>();
const woken = new Set<number>();
const uses = new Subject<number>();
const frames = new Subject<number>();

export function isAttached(tabId: number): boolean {
  return attached.has(tabId);
}

export function attachedFor(tabId: number): number {
  return performance.now() - (attached.get(tabId) ?? -Infinity);
}

export function hasLentSize(tabId: number): boolean {
  return lent.has(tabId);
}

export function wasWoken(tabId: number): boolean {
  return woken.has(tabId);
}

export async function command<Result = unknown>(
  tabId: number,
  method: Method,
  params?: Record<string, unknown>,
): Promise<Result> {
  const answer$ = from(api?.sendCommand({ tabId }, method, params) ?? [undefined]);
  return (await firstValueFrom(answer$.pipe(timeout(method === 'Page.enable' ? ENABLE_MS : COMMAND_MS)))) as Result;
}

function forget(tabId: number): void {
  attached.delete(tabId);
  woken.delete(tabId);
  lent.delete(tabId);
  dialogClosed(tabId);
}

async function detach(tabId: number): Promise<void> {
  forget(tabId);
  await api?.detach({ tabId }).catch(() => undefined);
}

/** False when the work must be done without the debugger: it is missing, cancelled, or kept out by another extension. */
export async function attach(tabId: number): Promise<boolean> {
  if (!api || debuggerCancelled.value || dialogIn(tabId)) return attached.has(tabId);
  uses.next(tabId);
  if (attached.has(tabId)) return true;
  try {
    // An earlier run of this worker may have left its attachment behind.
    await detach(tabId);
    await api.attach({ tabId }, '1.3');
    await command(tabId, 'Page.enable');
    attached.set(tabId, performance.now());
    return true;
  } catch {
    return false;
  }
}

/** A hidden tab draws no frames, so it renders no results and swallows clicks. A tiny screencast makes it draw, unseen. */
export async function wake(tabId: number): Promise<boolean> {
  const drawn$ = frames.pipe(
    filter((id) => id === tabId),
    timeout({ first: FIRST_FRAME_MS, with: () => of(undefined) }),
  );
  const drawn = firstValueFrom(drawn$);
  woken.add(tabId);
  await command(tabId, 'Emulation.setFocusEmulationEnabled', { enabled: true });
  await command(tabId, 'Page.startScreencast', { format: 'jpeg', quality: 1, maxWidth: 16, maxHeight: 16 });
  const draws = (await drawn) !== undefined;
  await new Promise((resolve) => setTimeout(resolve, TWO_FRAMES_MS));
  return draws;
}

/** A tab that was unloaded has no size until it is next shown, so it borrows that of the tab in front. */
export async function lendSize(tabId: number): Promise<void> {
  lent.add(tabId);
  const { windowId } = await chrome.tabs.get(tabId);
  const [{ width = 0, height = 0 } = {}] = await chrome.tabs.query({ windowId, active: true });
  await command(tabId, 'Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 0, mobile: false });
}

function onEvent(tabId: number, method: string, params: unknown): void {
  const { type, sessionId } = (params ?? {}) as { type?: string; sessionId?: number };
  // Its text is not taken from here: it may be a withheld frame's, or repeat a secret that only the page knows of.
  if (method === 'Page.javascriptDialogOpening')
    dialogOpened(tabId, { type, answerable: true }, type === 'beforeunload');
  else if (method === 'Page.javascriptDialogClosed') dialogClosed(tabId);
  else if (method === 'Page.screencastFrame') {
    frames.next(tabId);
    command(tabId, 'Page.screencastFrameAck', { sessionId }).catch(() => undefined);
  }
}

async function letGoOfStrays(): Promise<void> {
  await Promise.all(
    [...attached.keys()].filter((tabId) => paused.value || sharedTab(tabId)?.state !== 'open').map(detach),
  );
}

/** Lets go of a tab when it is idle or outside the allowed origins, and honours the person's Cancel. */
export const debugger$: Observable<unknown> = !api
  ? EMPTY
  : merge(
      fromChrome(api.onEvent).pipe(
        tap(([{ tabId }, method, params]) => tabId !== undefined && onEvent(tabId, method, params)),
      ),
      fromChrome(api.onDetach).pipe(
        eachInTurn(async ([{ tabId = -1 }, reason]) => {
          forget(tabId);
          if (reason === 'canceled_by_user') await debuggerCancelled.set(true);
        }),
      ),
      uses.pipe(
        groupBy((tabId) => tabId, { duration: (tab$) => tab$.pipe(debounceTime(IDLE_MS)) }),
        mergeMap((tab$) => tab$.pipe(debounceTime(IDLE_MS))),
        eachInTurn(async (tabId) => (dialogIn(tabId) ? uses.next(tabId) : detach(tabId))),
      ),
      merge(siteTabs.value$, paused.value$).pipe(eachInTurn(letGoOfStrays)),
    );
