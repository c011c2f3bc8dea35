// The page's own world and the extension's share only the DOM, so they talk in events, which are synchronous.
// The page can read and forge all of them. Nothing is sent that it does not own, and nothing received is trusted more than its HTML.

export const EVENTS = {
  /** Asks for a `gained` event, with the `Gain` as its detail, on each element that has one not yet told. */
  askGains: 'sitebridge:ask-gains',
  gained: 'sitebridge:gained',
  /** Asks whether the extension works in this document, which it answers with `claimed`. */
  askClaim: 'sitebridge:ask-claim',
  claimed: 'sitebridge:claimed',
  /** With true, starts counting the page's `Work`; with false, stops and forgets it. */
  followWork: 'sitebridge:follow-work',
  askWork: 'sitebridge:ask-work',
  work: 'sitebridge:work',
  /** On a code editor's root: asks for its `editorText`, after making the `CodeEdit` in the detail, if any. */
  askEditor: 'sitebridge:ask-editor',
  editorText: 'sitebridge:editor-text',
  /** Just before a dialog opens, with a `DialogNotice`, and with null after it closes. */
  dialog: 'sitebridge:dialog',
} as const;

export const CODE_EDITORS = '.monaco-editor[data-uri],.cm-editor,.CodeMirror,.ace_editor';

/** A listener for clicks, or a shadow root. Neither changes the document in a way that can be observed. */
export type Gain = 'listener' | 'shadow';

export interface CodeEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface Work {
  /** The short timers and frames, and the answers from a server, that the page's scripts are waiting for. */
  readonly tasks: number;
  readonly answers: number;
  /** The requests that they have made. */
  readonly requests: number;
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

/** The detail of the other world's answer. Undefined if it gives none. */
export function ask(target: EventTarget, question: string, answer: string, detail?: unknown): unknown {
  let heard: unknown;
  const stop = hear(answer, (said) => (heard = said));
  tell(target, question, detail);
  stop();
  return heard;
}
