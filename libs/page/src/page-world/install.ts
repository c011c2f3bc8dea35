import { ask, EVENTS, tell, type CodeEdit, type Gain } from './channel';
import { modelOf } from './code-editors';
import { Hooks } from './hooks';
import { followWork } from './work';

const CLICK_TYPES = new Set(['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup']);
/** A tab that no AI app ever reads must not gather these without end. */
const UNREPORTED_KEPT = 20_000;
/** In a shared tab, the extension claims the hooks as soon as the document commits. */
const UNCLAIMED_MS = 1_000;

/** No API lists an element's listeners or announces a shadow root, so they are noted as they are added. */
function noteGains(hooks: Hooks): void {
  let unreported: [WeakRef<Element>, Gain][] = [];
  const note = (target: unknown, gain: Gain): void => {
    if (!(target instanceof Element)) return;
    if (unreported.push([new WeakRef(target), gain]) > 2 * UNREPORTED_KEPT)
      unreported = unreported.slice(-UNREPORTED_KEPT);
  };
  hooks.wrap(EventTarget.prototype, 'addEventListener', (add, target, [type]) => {
    if (CLICK_TYPES.has(type as string)) note(target, 'listener');
    return add();
  });
  // React sets an empty `onclick` on each element that has an `onClick`.
  hooks.wrap(HTMLElement.prototype, 'onclick', (set, target, [handler]) => {
    if (handler) note(target, 'listener');
    return set();
  });
  hooks.wrap(Element.prototype, 'attachShadow', (attach, host) => {
    if ((host as Element).isConnected) note(host, 'shadow');
    return attach();
  });
  // In a tab that was shared after it loaded, these are all that can still be found.
  for (const element of document.querySelectorAll<HTMLElement>('div,span,li,td,tr,img,i'))
    if (element.onclick) note(element, 'listener');

  hooks.hear(EVENTS.askGains, () => {
    unreported = unreported.filter(([reference, gain]) => {
      const element = reference.deref();
      if (element?.isConnected) tell(element, EVENTS.gained, gain);
      return element?.isConnected === false;
    });
  });
}

/** An open dialog stops every script, so the extension is told just before. */
function announceDialogs(hooks: Hooks): void {
  for (const type of ['alert', 'confirm', 'prompt']) {
    hooks.wrap(window, type, (open, _self, [message]) => {
      tell(window, EVENTS.dialog, { type, message: String(message ?? '') });
      try {
        return open();
      } finally {
        tell(window, EVENTS.dialog);
      }
    });
  }
}

/**
 * Runs in the page's own world. Chrome can run it ahead of the page's scripts only for a whole origin,
 * so in a tab that turns out not to be shared it takes itself out again.
 */
export function installPageWorld(): void {
  const installed = Symbol.for('sitebridge');
  if (installed in window) return;
  Object.defineProperty(window, installed, { value: true, configurable: true });
  const hooks = new Hooks();
  hooks.hear(EVENTS.askEditor, (edit, root) => {
    const model = root instanceof Element ? modelOf(root) : undefined;
    if (edit) model?.edit(edit as CodeEdit);
    if (model) tell(window, EVENTS.editorText, model.text());
  });
  noteGains(hooks);
  announceDialogs(hooks);
  const restUnlessAsked = followWork(hooks);

  const leaveUnlessClaimed = (): void => {
    if (ask(window, EVENTS.askClaim, EVENTS.claimed) !== undefined) return restUnlessAsked();
    hooks.remove();
    Reflect.deleteProperty(window, installed);
  };
  // A page that is busy loading holds up the extension's script too.
  const wait = (): unknown => setTimeout(leaveUnlessClaimed, UNCLAIMED_MS);
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', wait, { once: true });
  else wait();
}
