import { EVENTS, hear, tell, type CodeEdit } from './channel';
import { modelOf } from './code-editors';

const CLICK_TYPES = new Set(['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup']);
/** A tab that no AI app ever reads must not gather these without end. */
const UNREPORTED_KEPT = 20_000;

/** No API lists an element's listeners, so they are noted as they are added. */
function noteListeners(): void {
  let unreported: WeakRef<Element>[] = [];
  const note = (target: unknown): void => {
    if (!(target instanceof Element)) return;
    if (unreported.push(new WeakRef(target)) > 2 * UNREPORTED_KEPT) unreported = unreported.slice(-UNREPORTED_KEPT);
  };
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(add, target, args: Parameters<EventTarget['addEventListener']>) {
      if (CLICK_TYPES.has(args[0])) note(target);
      return Reflect.apply(add, target, args);
    },
  });
  // React sets an empty `onclick` on each element that has an `onClick`.
  const onclick = Object.getOwnPropertyDescriptor(HTMLElement.prototype, 'onclick');
  Object.defineProperty(HTMLElement.prototype, 'onclick', {
    ...onclick,
    set(this: HTMLElement, handler: unknown) {
      if (handler) note(this);
      onclick?.set?.call(this, handler);
    },
  });
  // In a tab that was shared after it loaded, these are all that can still be found.
  for (const element of document.querySelectorAll<HTMLElement>('div,span,li,td,tr,img,i'))
    if (element.onclick) note(element);

  hear(EVENTS.askListeners, () => {
    unreported = unreported.filter((reference) => {
      const element = reference.deref();
      if (element?.isConnected) tell(element, EVENTS.listens);
      return element?.isConnected === false;
    });
  });
}

/** An open dialog stops every script, so the extension is told just before. */
function announceDialogs(): void {
  for (const type of ['alert', 'confirm', 'prompt'] as const) {
    const announced = new Proxy(window[type], {
      apply(open, _self, args: unknown[]) {
        tell(window, EVENTS.dialog, { type, message: String(args[0] ?? '') });
        try {
          return Reflect.apply(open, window, args) as unknown;
        } finally {
          tell(window, EVENTS.dialog);
        }
      },
    });
    Object.assign(window, { [type]: announced });
  }
}

/** Runs in the page's own world, once a document. */
export function installPageWorld(): void {
  const installed = Symbol.for('sitebridge');
  if (installed in window) return;
  Object.defineProperty(window, installed, { value: true });
  hear(EVENTS.askEditor, (edit, root) => {
    const model = root instanceof Element ? modelOf(root) : undefined;
    if (edit) model?.edit(edit as CodeEdit);
    if (model) tell(window, EVENTS.editorText, model.text());
  });
  noteListeners();
  announceDialogs();
}
