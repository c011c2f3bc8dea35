// What only the page's own world knows.
import { ask, CODE_EDITORS, EVENTS, hear, tell, type CodeEdit } from '../page-world/channel';

const listening = new WeakSet<EventTarget>();

/** The elements that have gained a listener for clicks, or a shadow root, since the last call. */
export function pageNews(): Element[] {
  const news: Element[] = [];
  const stop = hear(EVENTS.gained, (gain, target) => {
    if (!(target instanceof Element)) return;
    if (gain === 'listener') listening.add(target);
    news.push(target);
  });
  tell(window, EVENTS.askGains);
  stop();
  return news;
}

export function listensForClicks(element: Element): boolean {
  return listening.has(element);
}

export function isCodeEditor(element: Element): boolean {
  return element.matches(CODE_EDITORS);
}

/** A code editor's whole text, after an edit if one is given. Undefined if the page keeps its model out of reach. */
export function codeEditorText(root: Element, edit?: CodeEdit): string | undefined {
  const text = ask(root, EVENTS.askEditor, EVENTS.editorText, edit);
  return typeof text === 'string' ? text : undefined;
}
