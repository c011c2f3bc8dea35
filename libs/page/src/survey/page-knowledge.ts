// What only the page's own world knows.
import { CODE_EDITORS, EVENTS, hear, tell, type CodeEdit } from '../page-world/channel';

const listening = new WeakSet<EventTarget>();

export function refreshListeners(): void {
  const stop = hear(EVENTS.listens, (_detail, target) => target && listening.add(target));
  tell(window, EVENTS.askListeners);
  stop();
}

export function listensForClicks(element: Element): boolean {
  return listening.has(element);
}

export function isCodeEditor(element: Element): boolean {
  return element.matches(CODE_EDITORS);
}

/** A code editor's whole text, after an edit if one is given. Undefined if the page keeps its model out of reach. */
export function codeEditorText(root: Element, edit?: CodeEdit): string | undefined {
  let text: string | undefined;
  const stop = hear(EVENTS.editorText, (detail) => (text = String(detail)));
  tell(root, EVENTS.askEditor, edit);
  stop();
  return text;
}
