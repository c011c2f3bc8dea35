import { valueOf } from '../survey/fields';
import { codeEditorText, isCodeEditor } from '../survey/page-knowledge';

/** Their widgets take no typed text, and their values have one form in every locale. */
export const FORMATS: Readonly<Record<string, string>> = {
  date: '2027-01-31',
  time: '14:30',
  'datetime-local': '2027-01-31T14:30',
  month: '2027-01',
  week: '2027-W05',
  color: '#3366cc',
  range: '5',
};

export function isTypedInto(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** Tells the page what a person's edit would. Setting a value from this isolated world gets past React's own tracking. */
export function announceEdit(element: Element): void {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Chrome sends `change` only when focus leaves. It is sent now instead, and not a second time then. */
function commitTyping(field: HTMLInputElement | HTMLTextAreaElement): void {
  field.dispatchEvent(new Event('change', { bubbles: true }));
  const root = field.getRootNode();
  const done = new AbortController();
  const options = { capture: true, signal: done.signal };
  root.addEventListener(
    'change',
    (event) => event.target === field && event.isTrusted && event.stopImmediatePropagation(),
    options,
  );
  for (const type of ['input', 'blur']) field.addEventListener(type, () => done.abort(), options);
}

/** The one way for a content script to make a trusted input event. */
function insert(text: string): void {
  document.execCommand(text ? 'insertText' : 'delete', false, text.replace(/\r\n?/g, '\n'));
}

/** Typing goes wherever the focus is, and a page may send that elsewhere. */
export function takeFocus(element: HTMLElement): boolean {
  const inner = isCodeEditor(element)
    ? element.querySelector<HTMLElement>('[contenteditable],.native-edit-context,textarea')
    : undefined;
  (inner ?? element).focus();
  return element.contains((element.getRootNode() as Document | ShadowRoot).activeElement);
}

/** A rich editor keeps a model of its own, and takes text into it by cancelling a paste. A plain one ignores the event. */
function writeIntoEditor(editor: HTMLElement, range: Range | undefined, text: string): void {
  if (!range || !takeFocus(editor)) return;
  getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  document.dispatchEvent(new Event('selectionchange'));
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const init = { bubbles: true, cancelable: true, composed: true };
  const event = text
    ? new ClipboardEvent('paste', { ...init, clipboardData })
    : new InputEvent('beforeinput', { ...init, inputType: 'deleteContentBackward' });
  if (editor.dispatchEvent(event)) insert(text);
}

function writeIntoField(field: HTMLInputElement | HTMLTextAreaElement, text: string, start: number, end: number): void {
  const whole = start === 0 && end === field.value.length;
  if (!takeFocus(field) || field.type in FORMATS || (!whole && field.selectionStart === null)) {
    field.value = field.value.slice(0, start) + text + field.value.slice(end);
    return announceEdit(field);
  }
  if (whole) field.select();
  else field.setSelectionRange(start, end);
  // Some pages react only to keys. Like a paste or an input method, this names none.
  const key = (type: string): boolean =>
    field.dispatchEvent(new KeyboardEvent(type, { key: 'Unidentified', bubbles: true, composed: true }));
  key('keydown');
  insert(text);
  key('keyup');
  commitTyping(field);
}

/** A phrase in one paragraph, however many elements it is spread over. */
function rangeOf(editor: HTMLElement, phrase: string): Range | undefined {
  const walker = document.createTreeWalker(editor, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  const wanted = phrase.replaceAll('\n', '');
  let offset = nodes
    .map(({ data }) => data.replaceAll('\u00a0', ' '))
    .join('')
    .indexOf(wanted);
  if (offset < 0) return undefined;
  const range = new Range();
  for (const node of nodes) {
    if (offset >= 0 && offset < node.length) range.setStart(node, offset);
    if (offset + wanted.length > 0 && offset + wanted.length <= node.length) range.setEnd(node, offset + wanted.length);
    offset -= node.length;
  }
  return range;
}

export function fill(element: HTMLElement, text: string): void {
  const end = valueOf(element)?.length ?? 0;
  if (isTypedInto(element)) return writeIntoField(element, text, 0, end);
  if (isCodeEditor(element)) return void codeEditorText(element, { start: 0, end, text });
  const range = new Range();
  range.selectNodeContents(element);
  writeIntoEditor(element, range, text);
}

export function replace(element: HTMLElement, phrase: string, text: string): void {
  const start = valueOf(element)?.indexOf(phrase) ?? 0;
  const end = start + phrase.length;
  if (isTypedInto(element)) writeIntoField(element, text, start, end);
  else if (isCodeEditor(element)) codeEditorText(element, { start, end, text });
  else writeIntoEditor(element, rangeOf(element, phrase), text);
}

/** Where typing goes on from, in a field that has only just been given the focus. */
export function caretToEnd(element: HTMLElement): void {
  if (isTypedInto(element)) element.select();
  else if (element.isContentEditable) getSelection()?.selectAllChildren(element);
  else return;
  getSelection()?.modify('move', 'forward', 'documentboundary');
}
