import type { CodeEdit } from './channel';

/** An editor draws a few of its lines and keeps the rest in its model, which only the page's world can reach. */
export interface EditorModel {
  text(): string;
  edit(edit: CodeEdit): void;
}

interface MonacoEditor {
  getDomNode(): Element | null;
  getModel(): { getValue(): string; getPositionAt(offset: number): { lineNumber: number; column: number } };
  executeEdits(source: string, edits: unknown[]): void;
}

interface CodeMirrorView {
  readonly state: { readonly doc: { toString(): string }; readonly readOnly: boolean };
  dispatch(transaction: unknown): void;
}

interface CodeMirror5 {
  getValue(): string;
  isReadOnly(): boolean;
  posFromIndex(offset: number): unknown;
  replaceRange(text: string, from: unknown, to: unknown, origin: string): void;
}

interface AceEditor {
  getValue(): string;
  getReadOnly(): boolean;
  readonly session: {
    readonly doc: { indexToPosition(offset: number): unknown };
    replace(range: unknown, text: string): void;
  };
}

function monaco(root: Element): EditorModel | undefined {
  const api = (window as { monaco?: { editor?: { getEditors?(): MonacoEditor[] } } }).monaco;
  const editor = api?.editor?.getEditors?.().find((candidate) => candidate.getDomNode() === root);
  return (
    editor && {
      text: () => editor.getModel().getValue(),
      edit({ start, end, text }) {
        const [from, to] = [editor.getModel().getPositionAt(start), editor.getModel().getPositionAt(end)];
        const range = {
          startLineNumber: from.lineNumber,
          startColumn: from.column,
          endLineNumber: to.lineNumber,
          endColumn: to.column,
        };
        editor.executeEdits('keyboard', [{ range, text }]);
      },
    }
  );
}

function codeMirror(root: Element): EditorModel | undefined {
  const content = root.querySelector('.cm-content') as Partial<
    Record<'cmView' | 'cmTile', { view?: CodeMirrorView }>
  > | null;
  const view = (content?.cmTile ?? content?.cmView)?.view;
  return (
    view && {
      text: () => view.state.doc.toString(),
      edit: ({ start, end, text }) =>
        view.state.readOnly || view.dispatch({ changes: { from: start, to: end, insert: text }, userEvent: 'input' }),
    }
  );
}

function codeMirror5(root: Element): EditorModel | undefined {
  const editor = (root as { CodeMirror?: CodeMirror5 }).CodeMirror;
  return (
    editor && {
      text: () => editor.getValue(),
      edit: ({ start, end, text }) =>
        editor.isReadOnly() ||
        editor.replaceRange(text, editor.posFromIndex(start), editor.posFromIndex(end), '+input'),
    }
  );
}

function ace(root: Element): EditorModel | undefined {
  const editor = (root as { env?: { editor?: AceEditor } }).env?.editor;
  return (
    editor && {
      text: () => editor.getValue(),
      edit({ start, end, text }) {
        const { session } = editor;
        if (!editor.getReadOnly())
          session.replace({ start: session.doc.indexToPosition(start), end: session.doc.indexToPosition(end) }, text);
      },
    }
  );
}

export function modelOf(root: Element): EditorModel | undefined {
  return monaco(root) ?? codeMirror(root) ?? codeMirror5(root) ?? ace(root);
}
