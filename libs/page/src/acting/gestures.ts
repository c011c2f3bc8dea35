// Input made by script, for where the debugger cannot make it trusted.
import { typedBy, type Keystroke } from '@sitebridge/policy';
import type { Point } from './pointer';

export type Gesture =
  { readonly kind: 'click' | 'double' | 'right' | 'hover' } | { readonly kind: 'drag'; readonly to: Point };

const DRAG_STEPS = 6;
const BUBBLING = { bubbles: true, cancelable: true, composed: true };

/** The points that a drag passes through. Many libraries wait for a few moves before they call it one. */
export function dragPath(from: Point, to: Point): Point[] {
  const along = (share: number): Point => ({
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
  });
  return Array.from({ length: DRAG_STEPS }, (_, step) => along((step + 1) / DRAG_STEPS));
}

function mouse(target: Element, types: readonly string[], { x, y }: Point, extra: PointerEventInit = {}): boolean {
  const results = types.map((type) => {
    const init = {
      ...BUBBLING,
      bubbles: !type.endsWith('enter'),
      view: window,
      clientX: x,
      clientY: y,
      pointerId: 1,
      pointerType: 'mouse',
      isPrimary: true,
      ...extra,
    };
    return target.dispatchEvent(new (/^mouse|^dbl/.test(type) ? MouseEvent : PointerEvent)(type, init));
  });
  return results.every(Boolean);
}

function dragAndDrop(source: Element, from: Point, destination: Element, to: Point): void {
  const dataTransfer = new DataTransfer();
  const send = (target: Element, type: string, { x, y }: Point): boolean =>
    target.dispatchEvent(new DragEvent(type, { ...BUBBLING, clientX: x, clientY: y, dataTransfer }));
  if (!send(source, 'dragstart', from)) return;
  send(destination, 'dragenter', to);
  // A place accepts a drop by cancelling this event.
  if (!send(destination, 'dragover', to)) send(destination, 'drop', to);
  send(source, 'dragend', to);
}

export function mimic(
  gesture: Gesture,
  point: Point,
  focusable: HTMLElement,
  hitAt: (point: Point) => Element | null,
  pressed: boolean,
): void {
  const first = hitAt(point) ?? focusable;
  const target = (): Element => (first.isConnected ? first : (hitAt(point) ?? focusable));
  mouse(target(), ['pointerover', 'pointerenter', 'mouseover', 'mouseenter', 'pointermove', 'mousemove'], point);
  if (gesture.kind === 'hover') return;
  const right = gesture.kind === 'right';
  const down = (detail: number): void => {
    if (mouse(target(), ['pointerdown', 'mousedown'], point, { detail, button: right ? 2 : 0, buttons: right ? 2 : 1 }))
      focusable.focus({ preventScroll: true });
  };
  if (!pressed) down(1);
  if (gesture.kind === 'drag') {
    const source = first.closest('[draggable=true]');
    const end = hitAt(gesture.to) ?? document.documentElement;
    if (source) return dragAndDrop(source, point, end, gesture.to);
    for (const step of dragPath(point, gesture.to))
      mouse(hitAt(step) ?? end, ['pointermove', 'mousemove'], step, { buttons: 1 });
    return void mouse(hitAt(gesture.to) ?? end, ['pointerup', 'mouseup'], gesture.to);
  }
  mouse(target(), ['pointerup', 'mouseup', right ? 'contextmenu' : 'click'], point, {
    detail: 1,
    button: right ? 2 : 0,
  });
  if (gesture.kind !== 'double') return;
  down(2);
  mouse(target(), ['pointerup', 'mouseup', 'click', 'dblclick'], point, { detail: 2 });
}

/** What the browser itself does for a key. It does none of it for an event made by script. */
function defaultAction(element: HTMLElement, stroke: Keystroke): void {
  const { key, modifiers } = stroke;
  const pressable = element.matches(
    'button,summary,input:is([type=submit],[type=button],[type=checkbox],[type=radio])',
  );
  if (
    (pressable && key === ' ') ||
    (key === 'Enter' && (element.matches('a[href]') || (pressable && !element.matches('[type=checkbox],[type=radio]'))))
  ) {
    element.click();
  } else if (key === 'Enter' && element instanceof HTMLInputElement) {
    const submitter = element.form?.querySelector<HTMLElement>('button:not([type]),[type=submit]');
    if (submitter) submitter.click();
    else if (element.form) HTMLFormElement.prototype.requestSubmit.call(element.form);
  } else if (key === 'Escape') element.closest('dialog')?.close();
  else if (key === 'Backspace' || key === 'Delete') document.execCommand(key === 'Delete' ? 'forwardDelete' : 'delete');
  else if (key === 'a' && modifiers.length && !modifiers.includes('Shift')) document.execCommand('selectAll');
  else if (typedBy(stroke)) document.execCommand('insertText', false, typedBy(stroke).replace('\r', '\n'));
}

export function mimicKey(element: HTMLElement, stroke: Keystroke): void {
  const { key, code, keyCode, modifiers } = stroke;
  const held = {
    altKey: modifiers.includes('Alt'),
    ctrlKey: modifiers.includes('Control'),
    metaKey: modifiers.includes('Meta'),
    shiftKey: modifiers.includes('Shift'),
  };
  const send = (type: string, init: KeyboardEventInit = {}): boolean =>
    element.dispatchEvent(
      new KeyboardEvent(type, { ...BUBBLING, ...held, key, code, keyCode, which: keyCode, ...init }),
    );
  const charCode = typedBy(stroke).charCodeAt(0);
  if (send('keydown') && (!charCode || send('keypress', { charCode, keyCode: charCode })))
    defaultAction(element, stroke);
  send('keyup');
}
