// The page's own world and the extension's share only the DOM, so they talk in events, which are synchronous.
// The page can read and forge all of them. Nothing is sent that it does not own, and nothing received is trusted more than its HTML.

export const EVENTS = {
  /** Asks for a `listens` event on each element that has gained a listener for clicks. */
  askListeners: 'sitebridge:ask-listeners',
  listens: 'sitebridge:listens',
  /** On a code editor's root: asks for its `editorText`, after making the `CodeEdit` in the detail, if any. */
  askEditor: 'sitebridge:ask-editor',
  editorText: 'sitebridge:editor-text',
  /** Just before a dialog opens, with a `DialogNotice`, and with null after it closes. */
  dialog: 'sitebridge:dialog',
} as const;

export const CODE_EDITORS = '.monaco-editor[data-uri],.cm-editor,.CodeMirror,.ace_editor';

export interface CodeEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface DialogNotice {
  readonly type: string;
  readonly message: string;
}

/** Objects do not cross between worlds, but strings do. */
export function tell(target: EventTarget, type: string, detail: unknown = null): void {
  target.dispatchEvent(new CustomEvent(type, { detail: JSON.stringify(detail), composed: true }));
}

/** Gives a function that stops listening. */
export function hear(type: string, listener: (detail: unknown, target: EventTarget | undefined) => void): () => void {
  const heard = (event: Event): void =>
    listener(JSON.parse(String((event as CustomEvent).detail)), event.composedPath()[0]);
  addEventListener(type, heard, true);
  return () => removeEventListener(type, heard, true);
}
