import { dragPath, type Box, type Gesture, type Point, type TargetStep } from '@sitebridge/page';
import { MODIFIERS, typedBy, type Keystroke } from '@sitebridge/policy';
import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import { Interruption } from '../interruption';
import { until } from '../until';
import { attach, attachedFor, command, hasLentSize, isAttached, lendSize, wake, wasWoken } from './debugger';
import type { ParamsOf } from './debugger-protocol';
import { PAGE_GONE, unlessBlocked, type Page } from './page';

const BAR_STEADY_MS = 100;
const BAR_SLIDES_MS = 500;
/** For input that the debugger sent just before it went to arrive. */
const IN_FLIGHT_MS = 50;
/** Chrome's words for a command that it did not send, and for any that the debugger's end cut short. */
const NOT_SENT = /not attached|Cannot access/;
const GONE = /not attached|Cannot access|Detached/;
const BAR_MS = 1_000;
const MISSED = refuse(
  'stale_target',
  'The page moved or changed under the pointer, so the press was held back and nothing was done. Read the page again.',
);
const LOST = refuse('outcome_lost', 'The press was sent, but the page never saw it arrive.');
const HALF_CLICK = 'The target changed as it was pressed, so it got the press but no click.';

/** Chrome's debugging bar slides in and takes room from the page, which moves whatever is at its foot or centre. */
export async function barInPlace(page: Page): Promise<void> {
  if (attachedFor(page.tabId) > BAR_SLIDES_MS || wasWoken(page.tabId) || hasLentSize(page.tabId)) return;
  let [height, since] = [NaN, performance.now()];
  const isSteady = ({ viewport }: { viewport: Box }): boolean => {
    if (viewport.bottom - viewport.top !== height)
      [height, since] = [viewport.bottom - viewport.top, performance.now()];
    return performance.now() - since > BAR_STEADY_MS;
  };
  await until(() => page.call('geometry'), isSteady, BAR_MS);
}

/** Gets a tab ready for a step, and says whether input to it can be trusted. */
export async function engage(page: Page): Promise<boolean> {
  const { tabId } = page;
  if (!(await attach(tabId))) return false;
  const { hidden, sizeless } = await page.display();
  if (sizeless) await lendSize(tabId).catch(() => undefined);
  // Such a tab draws nothing until it is shown, and the mouse is routed by its real size.
  if (hasLentSize(tabId)) return false;
  if (hidden && !(await wake(tabId).catch(() => false))) return false;
  if (!wasWoken(tabId)) return true;
  // A trusted click would bring a minimized window up.
  const { windowId } = await chrome.tabs.get(tabId);
  return (await chrome.windows.get(windowId)).state !== 'minimized';
}

/** A new document or a dialog is the page's answer to input, and shows that it arrived. */
async function unlessAnswered<Value>(input: () => Promise<Value>): Promise<Value | null> {
  try {
    return await input();
  } catch (error) {
    if (error instanceof Interruption && (error.refusal === PAGE_GONE || error.refusal.code === 'dialog_open'))
      return null;
    throw error;
  }
}

/** False if the debugger went away, as it does when a password manager puts its frame beside a field that gets the focus. */
async function unlessDetached(input: Promise<unknown>, sign: RegExp): Promise<boolean> {
  try {
    return (await input, true);
  } catch (error) {
    if (error instanceof Interruption || !sign.test(String(error))) throw error;
    await new Promise((resolve) => setTimeout(resolve, IN_FLIGHT_MS));
    return false;
  }
}

async function trustedGesture(frame: Page, gesture: Gesture, point: Point, offset: Point): Promise<void> {
  const button = gesture.kind === 'right' ? 'right' : 'left';
  const mouse = (type: ParamsOf<'Input.dispatchMouseEvent'>['type'], { x, y }: Point, more: object): Promise<unknown> =>
    unlessBlocked(
      frame.tabId,
      command(frame.tabId, 'Input.dispatchMouseEvent', { type, x: x + offset.x, y: y + offset.y, ...more }),
    );
  if (gesture.kind === 'hover') return void (await mouse('mouseMoved', point, {}));
  await mouse('mousePressed', point, { button, clickCount: 1 });
  if (gesture.kind === 'drag')
    for (const step of dragPath(point, gesture.to)) await mouse('mouseMoved', step, { button, buttons: 1 });
  // Pressing takes the focus from a field, and a message that this brings up can push the target away.
  const end = gesture.kind === 'drag' ? gesture.to : await frame.call('follow');
  await mouse('mouseReleased', end, { button, clickCount: 1 });
  if (gesture.kind !== 'double') return;
  await mouse('mousePressed', end, { button, clickCount: 2 });
  await mouse('mouseReleased', end, { button, clickCount: 2 });
}

export interface Pointing {
  readonly frame: Page;
  readonly step: TargetStep;
  readonly seal: string;
  readonly kind: Gesture['kind'];
  readonly trusted: boolean;
  readonly sending: () => void;
}

export async function point({ frame, step, seal, kind, trusted, sending }: Pointing): Promise<Refusal | string | null> {
  await barInPlace(frame.top);
  const aim = await frame.call('aim', step, seal);
  if (isRefusal(aim)) return aim;
  const inTab = await frame.toTab(aim.point, true);
  if (isRefusal(inTab)) return (await frame.call('landing'), inTab);
  const gesture: Gesture = kind === 'drag' ? { kind, to: aim.to ?? aim.point } : { kind };
  sending();
  return unlessAnswered(async () => {
    // Chrome routes the mouse into a frame by where it last drew it, which is out of date just after a scroll.
    if (trusted && frame.parent) await new Promise((resolve) => setTimeout(resolve, 50));
    const offset = { x: inTab.x - aim.point.x, y: inTab.y - aim.point.y };
    // The page knows how much of the gesture arrived before the debugger went, and makes only the rest.
    const done =
      trusted && !aim.scriptOnly && (await unlessDetached(trustedGesture(frame, gesture, aim.point, offset), GONE));
    const mimicked = done ? undefined : frame.call('mimic', gesture);
    const unsent = await (trusted ? mimicked : mimicked?.catch(refusalIfUndelivered));
    if (unsent) return unsent;
    const landing = await frame.call('landing');
    if (landing === 'blocked') return MISSED;
    if (landing === 'pending' && kind !== 'hover') throw new Interruption(LOST);
    return landing === 'pressed' && kind === 'click' && step.do !== 'select' && step.do !== 'option'
      ? HALF_CLICK
      : null;
  });
}

/** False if the key was certainly not sent. */
async function trustedKey(tabId: number, stroke: Keystroke): Promise<boolean> {
  const { key, code, keyCode } = stroke;
  const text = typedBy(stroke);
  const modifiers = stroke.modifiers.reduce((bits, modifier) => bits | (1 << MODIFIERS.indexOf(modifier)), 0);
  const event = { key, code, windowsVirtualKeyCode: keyCode, modifiers };
  // On macOS the window handles this shortcut, and the debugger goes around the window.
  const commands = key === 'a' && !text ? ['selectAll'] : [];
  const send = (more: ParamsOf<'Input.dispatchKeyEvent'>): Promise<unknown> =>
    unlessBlocked(tabId, command(tabId, 'Input.dispatchKeyEvent', { ...event, ...more }));
  // A command that was cut off had been passed on to the page already.
  const down = unlessDetached(send({ type: text ? 'keyDown' : 'rawKeyDown', text, commands }), /Detached/);
  if (!(await unlessDetached(down, NOT_SENT))) return false;
  await unlessDetached(send({ type: 'keyUp' }), GONE);
  return true;
}

export async function strike(
  { frame, step, seal, trusted, sending }: Omit<Pointing, 'kind'>,
  strokes: readonly Keystroke[],
): Promise<Refusal | null> {
  const refusal = await frame.call('focus', step, seal);
  if (refusal) return refusal;
  sending();
  for (const [count, stroke] of strokes.entries()) {
    const mayGoOn = count === 0 || (await unlessAnswered(() => frame.call('mayType')));
    if (!mayGoOn)
      return refuse(
        'stale_target',
        `The page moved the focus away after ${count} characters, so the rest were not typed.`,
      );
    await unlessAnswered(
      async () =>
        (trusted && isAttached(frame.tabId) && (await trustedKey(frame.tabId, stroke))) ||
        frame.call('mimicKey', stroke),
    );
  }
  return null;
}

/** For a step that the page carries out alone. A dialog that it opens holds back the answer, but not the step. */
export function direct(work: () => Promise<Refusal | null>): Promise<Refusal | null> {
  return unlessAnswered(() => work().catch(refusalIfUndelivered));
}

function refusalIfUndelivered(error: unknown): Refusal {
  if (error instanceof Interruption && error.undelivered) return error.refusal;
  throw error;
}
