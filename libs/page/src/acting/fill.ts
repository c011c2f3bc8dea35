import { holdsSecret, WITHHELD } from '@sitebridge/policy';
import { refuse, type Refusal } from '@sitebridge/protocol';
import { describe, safeValue } from '../reading/outline';
import { valueOf } from '../survey/fields';
import type { Control } from '../survey/parts';
import { isEditor } from '../survey/roles';
import type { Secrets } from '../survey/secrets';

/** Their widgets take no typed text, and their values have one form in every locale. */
const FORMATS: Readonly<Record<string, string>> = {
  date: '2027-01-31',
  time: '14:30',
  'datetime-local': '2027-01-31T14:30',
  month: '2027-01',
  week: '2027-W05',
  color: '#3366cc',
  range: '5',
};

function isTypedInto(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** Tries the value on a copy of the field, so that a bad one is refused before anything changes. */
function objection(field: HTMLInputElement | HTMLTextAreaElement, value: string): string | undefined {
  if (field.maxLength >= 0 && value.length > field.maxLength) return `It takes ${field.maxLength} characters at most.`;
  if (field instanceof HTMLTextAreaElement) return undefined;
  if (/[\r\n]/.test(value)) return 'It takes a single line.';
  const copy = field.cloneNode() as HTMLInputElement;
  copy.required = false;
  copy.value = value;
  if (field.type === 'range' && Number(copy.value) !== Number(value))
    return `The nearest value that it takes is ${copy.value}.`;
  const dropped =
    field.type === 'color' ? copy.value !== value.toLowerCase() : value.trim() !== '' && copy.value === '';
  if (dropped) return `It takes a ${field.type}, such as ${FORMATS[field.type] ?? '12.5'}.`;
  return copy.validationMessage || undefined;
}

export function checkFill(control: Control, value: string, wasCut: boolean, secrets: Secrets): Refusal | undefined {
  const { element, role } = control;
  const what = describe(control);
  if (control.secret)
    return refuse('sensitive_field', `${what} holds a secret. Ask the person to fill it in themselves.`);
  if (!(isEditor(element) || (isTypedInto(element) && role !== 'file' && valueOf(element) !== undefined))) {
    return refuse(
      'wrong_target',
      `${what} does not take text. Use ${element instanceof HTMLSelectElement ? 'select_option' : 'click'}.`,
    );
  }
  if (element.hasAttribute('readonly'))
    return refuse('target_disabled', `${what} is read-only. Look for a control that edits it.`);
  if (holdsSecret(value))
    return refuse('sensitive_field', 'The value looks like a card number, key or token. Ask the person to type it.');
  if (value.includes(WITHHELD) || safeValue(control, secrets) !== valueOf(element)) {
    return refuse(
      'sensitive_field',
      `${what} was read with a part withheld, which filling would overwrite. Ask the person to edit it.`,
    );
  }
  if (wasCut)
    return refuse(
      'too_large',
      `${what} was read cut short. Read it whole first, with read_page and target e${control.ref}.`,
    );
  const reason = isTypedInto(element) ? objection(element, value) : undefined;
  return reason === undefined ? undefined : refuse('value_rejected', `${what} does not accept that value. ${reason}`);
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

export function fill(element: HTMLElement, value: string): void {
  element.focus();
  // Typing goes wherever the focus is, and a page may have sent it elsewhere.
  const focused = (element.getRootNode() as Document | ShadowRoot).activeElement === element;
  if (isTypedInto(element) && (element.type in FORMATS || !focused)) {
    element.value = value;
    return announceEdit(element);
  }
  if (!focused) return;
  if (isTypedInto(element)) element.select();
  else getSelection()?.selectAllChildren(element);
  // The one way for a content script to make a trusted input event.
  document.execCommand(value ? 'insertText' : 'delete', false, value.replace(/\r\n?/g, '\n'));
  if (isTypedInto(element)) commitTyping(element);
}
