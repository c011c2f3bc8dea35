// What is emulated in each tab. Chrome holds it for as long as the debugger is attached, through the worker's restarts.
import { DEVICES, emulationText, NETWORKS, type Device, type Emulation } from '@sitebridge/devtools';
import { merge, tap, type Observable } from 'rxjs';
import { storageKey } from '../../shared/storage-key';
import { EMULATING } from '../../shared/stored';
import { Cell } from '../state/cell';
import { eachInTurn } from '../streams';
import { command, debuggerEvents$, detachments$, isAttached, uses$ } from '../tab/debugger';
import type { Method, ParamsOf, Session } from '../tab/debugger-protocol';
import { realmsIn } from '../watch/realms';

const TOUCH_POINTS = 5;
/** Chrome raises it to the least that the page allows. */
const LEAST_SCALE = 0.1;
const CHROME_VERSION = /Chrome\/(\d+)/.exec(navigator.userAgent)?.[1] ?? '';

type Order = { [Name in Method]: readonly [Name, ParamsOf<Name>] }[Method];

const emulations = new Cell(storageKey<Readonly<Record<number, Emulation | undefined>>>('session', 'emulations', {}));
const inWords = new Cell(EMULATING);

export function emulationIn(tabId: number): Emulation {
  return emulations.value[tabId] ?? {};
}

export function emulationNotes(tabId: number): string[] {
  const text = emulationText(emulationIn(tabId));
  return text ? [`Emulating ${text}.`] : [];
}

/** One command sets both the medium and the colour scheme, and clears whichever it is not given. */
export function mediaFor({ colorScheme }: Emulation, media = ''): ParamsOf<'Emulation.setEmulatedMedia'> {
  return { media, features: colorScheme ? [{ name: 'prefers-color-scheme', value: colorScheme }] : [] };
}

/** Always the same number, in the same order. */
function ordersFor(emulation: Emulation): Order[] {
  const { locale, timezone = '', network = 'full' } = emulation;
  const device: Device | undefined = emulation.device && DEVICES[emulation.device];
  const { mobile = false, pixelRatio: deviceScaleFactor = 0 } = device ?? {};
  const { width, height } = emulation.viewport ?? device ?? {};
  const screen = device && { screenWidth: width, screenHeight: height };
  const acceptLanguage = locale && [...new Set([locale.replace(/-[a-z]-.*/, ''), locale.split('-')[0]])].join();
  return [
    width && height
      ? ['Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor, mobile, ...screen }]
      : ['Emulation.clearDeviceMetricsOverride', undefined],
    ['Emulation.setTouchEmulationEnabled', { enabled: mobile, maxTouchPoints: TOUCH_POINTS }],
    ['Emulation.setUserAgentOverride', { userAgent: '', ...device?.identity?.(CHROME_VERSION), acceptLanguage }],
    ['Emulation.setEmulatedMedia', mediaFor(emulation)],
    ['Emulation.setLocaleOverride', { locale }],
    ['Emulation.setTimezoneOverride', { timezoneId: timezone }],
    ['Network.emulateNetworkConditions', NETWORKS[network]],
  ];
}

/** Only what differs, so that a size which the tab has borrowed is left alone. */
function send(session: Session, from: Emulation, to: Emulation): Promise<unknown>[] {
  const before = ordersFor(from).map((order) => JSON.stringify(order));
  return ordersFor(to)
    .filter((order) => !before.includes(JSON.stringify(order)))
    .map(([method, params]) => command(session, method, params));
}

/** A frame or worker refuses what it has from its page already, such as its size, and a busy one answers late. */
function sendToChild(session: Session, from: Emulation, to: Emulation): void {
  void Promise.allSettled(send(session, from, to));
}

/**
 * On a phone, a page that is too wide shows only a part of its viewport, and the mouse's coordinates start from that part.
 * Zoomed out as far as it goes, it shows the whole, so clicks and pictures agree with the page's own coordinates.
 */
function zoomOut(tabId: number): void {
  const { device } = emulationIn(tabId);
  if (device && DEVICES[device].mobile)
    command(tabId, 'Emulation.setPageScaleFactor', { pageScaleFactor: LEAST_SCALE }).catch(() => undefined);
}

function save(tabId: number, emulation?: Emulation): Promise<void> {
  return emulations.update((all) =>
    all[tabId] === emulation ? all : { ...all, [tabId]: isAttached(tabId) ? emulation : undefined },
  );
}

/** All or nothing. Saved first, so that nothing is ever in force that a later worker would not know to undo. */
export async function emulate(tabId: number, to: Emulation): Promise<void> {
  const from = emulationIn(tabId);
  await save(tabId, to);
  try {
    await Promise.all(send({ tabId }, from, to));
  } catch (error) {
    await Promise.allSettled([...send({ tabId }, to, from), save(tabId, from)]);
    throw error;
  }
  zoomOut(tabId);
  for (const { session } of realmsIn(tabId)) if (session.sessionId) sendToChild(session, from, to);
}

/** To be subscribed before the watch, which lets a new frame or worker start. */
export const emulation$: Observable<unknown> = merge(
  debuggerEvents$.pipe(
    tap(({ session: { tabId }, method, params }) => {
      if (method === 'Target.attachedToTarget')
        sendToChild({ tabId, sessionId: params.sessionId }, {}, emulationIn(tabId));
      else if (method === 'Page.frameResized' || method === 'Page.loadEventFired') zoomOut(tabId);
    }),
  ),
  emulations.value$.pipe(
    eachInTurn((all) =>
      inWords.set(Object.fromEntries(Object.keys(all).map((id) => [id, emulationText(emulationIn(Number(id)))]))),
    ),
  ),
  // A page that grows wider gives no sign of it.
  uses$.pipe(tap(zoomOut)),
  detachments$.pipe(eachInTurn((tabId) => save(tabId))),
);
