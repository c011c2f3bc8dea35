import { codeEditorText, isCodeEditor } from './page-knowledge';
import type { Control } from './parts';
import { isEditor } from './roles';

export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const VALUELESS_TYPES = new Set(['button', 'submit', 'reset', 'image', 'checkbox', 'radio']);

export function isField(element: Element): element is Field {
  return (
    element instanceof HTMLInputElement ||
    element instanceof HTMLTextAreaElement ||
    element instanceof HTMLSelectElement
  );
}

export function optionLabel(option: HTMLOptionElement): string {
  return option.label.replace(/\s+/g, ' ').trim();
}

function editorText(editor: HTMLElement): string {
  // innerText puts a blank line between paragraphs, which would double on every round trip.
  const blocks = [...editor.childNodes];
  const isParagraphs = blocks.length > 0 && blocks.every((node) => node instanceof HTMLParagraphElement);
  const pieces = isParagraphs ? (blocks as HTMLElement[]) : [editor];
  return pieces.map((piece) => piece.innerText.replace(/\n$/, '').replaceAll('\u00a0', ' ')).join('\n');
}

/** What a field holds, unredacted. Undefined for a control that holds no text. */
export function valueOf(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(optionLabel).join('\n');
  if (element instanceof HTMLInputElement && element.type === 'file') {
    return [...(element.files ?? [])].map((file) => file.name).join('\n');
  }
  if (isField(element)) return VALUELESS_TYPES.has(element.type) ? undefined : element.value;
  if (isCodeEditor(element)) return codeEditorText(element);
  if (isEditor(element)) return editorText(element);
  return element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow') ?? undefined;
}

/** Undefined for a control that cannot be checked. */
export function isChecked(element: Element): boolean | undefined {
  if (element instanceof HTMLInputElement)
    return ['checkbox', 'radio'].includes(element.type) ? element.checked : undefined;
  const state = element.getAttribute('aria-checked');
  return state === null ? undefined : state === 'true';
}

export function isDisabled(element: Element): boolean {
  return element.matches(':disabled,[aria-disabled=true]');
}

/** Whether a field differs from what the page's HTML gave it. */
export function isChanged(element: Element): boolean {
  if (element instanceof HTMLSelectElement) {
    const options = [...element.options];
    const hasDefault = element.multiple || options.some((option) => option.defaultSelected);
    return hasDefault
      ? options.some((option) => option.selected !== option.defaultSelected)
      : element.selectedIndex > 0;
  }
  if (element instanceof HTMLInputElement && isChecked(element) !== undefined)
    return element.checked !== element.defaultChecked;
  return isField(element) && element.value !== (element as HTMLInputElement).defaultValue;
}

/** As anyone outside the page may see it. */
export function shownChecked({ element, secret }: Control): boolean | undefined {
  return secret ? undefined : isChecked(element);
}
