import { refuse, type Refusal } from '@sitebridge/protocol';
import {
  debounceTime,
  EMPTY,
  filter,
  firstValueFrom,
  from,
  groupBy,
  map,
  merge,
  mergeMap,
  of,
  share,
  Subject,
  tap,
  timeout,
  type Observable,
} from 'rxjs';
import { debuggerCancelled, paused, siteTabs } from '../state/cells';
import { isOn } from '../state/scope';
import { eachInTurn, fromChrome } from '../streams';
import type { DebuggerEvent, Method, ParamsOf, ResultOf, Session } from './debugger-protocol';
import { dialogClosed, dialogIn, dialogOpened, dialogRefusal } from './dialogs';
import { sharedTab } from './site-tabs';

const IDLE_MS = 30_000;
/** A hung page answers no command. */
const ENABLE_MS = 5_000;
const COMMAND_MS = 20_000;
const FIRST_FRAME_MS = 1_000;
const TWO_FRAMES_MS = 40;

/** Absent from the minimal extension. */
const api: typeof chrome.debugger | undefined = chrome.debugger;
/** With the time at which each was attached. */
const attached = new Map<number, number>();
const lent = new Set<number>();
const woken = new Set<number>();
const uses = new Subject<number>();
const frames = new Subject<number>();
const connecting = new Map<number, Promise<boolean>>();
const detachments = new Subject<number>();
/** The ids of tabs that have lost the debugger, and with it all that it had set. */
export const detachments$: Observable<number> = detachments;
/** The ids of tabs in which a step is about to use the debugger. */
export const uses$: Observable<number> = uses;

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

/** The debugger stays on such a tab, idle or not, since its watch would miss what happens otherwise. */
export function isWatched(tabId: number): boolean {
  const tab = sharedTab(tabId);
  return tab !== undefined && (isOn(tab.siteId, 'devtools') || isOn(tab.siteId, 'learn'));
}

export async function command<Name extends Method>(
  target: number | Session,
  method: Name,
  params?: ParamsOf<Name>,
): Promise<ResultOf<Name>> {
  const session = typeof target === 'number' ? { tabId: target } : target;
  const answer$ = from(api?.sendCommand(session, method, { ...params }) ?? [undefined]);
  const patience = method === 'Page.enable' ? ENABLE_MS : COMMAND_MS;
  return (await firstValueFrom(answer$.pipe(timeout(patience)))) as ResultOf<Name>;
}

function forget(tabId: number): void {
  attached.delete(tabId);
  woken.delete(tabId);
  lent.delete(tabId);
  dialogClosed(tabId);
  detachments.next(tabId);
}

export async function detach(tabId: number): Promise<void> {
  forget(tabId);
  await api?.detach({ tabId }).catch(() => undefined);
}

async function connect(tabId: number): Promise<boolean> {
  const enable = (): Promise<boolean> =>
    command(tabId, 'Page.enable').then(
      () => true,
      () => false,
    );
  // An attachment outlives the worker that made it. A watched tab's holds its bodies and its emulation, so it is taken over.
  if (!isWatched(tabId) || !(await enable())) {
    await detach(tabId);
    await api?.attach({ tabId }, '1.3').catch(() => undefined);
    if (!(await enable())) return (await detach(tabId), false);
  }
  attached.set(tabId, performance.now());
  return true;
}

/** False when the work must be done without the debugger: it is missing, cancelled, or kept out by another extension. */
export async function attach(tabId: number): Promise<boolean> {
  if (!api || debuggerCancelled.value || dialogIn(tabId)) return attached.has(tabId);
  uses.next(tabId);
  if (attached.has(tabId)) return true;
  const underway = connecting.get(tabId) ?? connect(tabId).finally(() => connecting.delete(tabId));
  connecting.set(tabId, underway);
  return underway;
}

/** Why `attach` said no. */
export function debuggerRefusal(tabId: number): Refusal {
  const cause = !api
    ? 'the minimal extension has none. The person would have to load the full one.'
    : debuggerCancelled.value
      ? "the person pressed Cancel on Chrome's bar. Respect that: only they can bring it back, in the side panel."
      : 'it cannot attach, as happens while another extension has a frame in the page, or the page hangs. Try again once that is over.';
  return dialogRefusal(tabId) ?? refuse('debugger_unavailable', `This needs Chrome's debugger, and ${cause}`);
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

function onEvent({ session: { tabId }, method, params }: DebuggerEvent): void {
  // Its text is not taken from here: it may be a withheld frame's, or repeat a secret that only the page knows of.
  if (method === 'Page.javascriptDialogOpening')
    dialogOpened(tabId, { type: params.type, answerable: true }, params.type === 'beforeunload');
  else if (method === 'Page.javascriptDialogClosed') dialogClosed(tabId);
  else if (method === 'Page.screencastFrame') {
    frames.next(tabId);
    command(tabId, 'Page.screencastFrameAck', { sessionId: params.sessionId }).catch(() => undefined);
  }
}

async function rest(tabId: number): Promise<void> {
  if (dialogIn(tabId)) return uses.next(tabId);
  if (!isWatched(tabId)) return detach(tabId);
  if (!woken.delete(tabId)) return;
  await command(tabId, 'Page.stopScreencast');
  await command(tabId, 'Emulation.setFocusEmulationEnabled', { enabled: false });
}

/** A tab that is away may still have an earlier worker's attachment. */
async function letGoOfStrays(): Promise<void> {
  const away = siteTabs.value.filter(({ state }) => state === 'away').map(({ tabId }) => tabId);
  const strays = [...attached.keys()].filter((tabId) => paused.value || !sharedTab(tabId));
  await Promise.all([...away, ...strays].map(detach));
}

export const debuggerEvents$: Observable<DebuggerEvent> = !api
  ? EMPTY
  : fromChrome(api.onEvent).pipe(
      map(([session, method, params]) => ({ session, method, params }) as DebuggerEvent),
      share(),
    );

/** Lets go of a tab when it is idle or outside the allowed origins, and honours the person's Cancel. */
export const debugger$: Observable<unknown> = !api
  ? EMPTY
  : merge(
      debuggerEvents$.pipe(tap(onEvent)),
      fromChrome(api.onDetach).pipe(
        eachInTurn(async ([{ tabId = -1 }, reason]) => {
          // First, so that nothing which hears of the detachment attaches again.
          if (reason === 'canceled_by_user') await debuggerCancelled.set(true);
          forget(tabId);
        }),
      ),
      uses.pipe(
        groupBy((tabId) => tabId, { duration: (tab$) => tab$.pipe(debounceTime(IDLE_MS)) }),
        mergeMap((tab$) => tab$.pipe(debounceTime(IDLE_MS))),
        eachInTurn(rest),
      ),
      merge(siteTabs.value$, paused.value$).pipe(eachInTurn(letGoOfStrays)),
    );
