import { ask, EVENTS, tell, type CodeEdit } from './channel';
import { modelOf } from './code-editors';
import { noteGains } from './gains';
import { Hooks } from './hooks';
import { followWork } from './work';

/** In a shared tab, the extension claims the hooks as soon as the document commits. */
const UNCLAIMED_MS = 1_000;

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
  const isPrerendering = 'prerendering' in document && document.prerendering === true;
  const start = isPrerendering ? 'prerenderingchange' : document.readyState === 'loading' && 'DOMContentLoaded';
  if (start) document.addEventListener(start, wait, { once: true });
  else wait();
}
