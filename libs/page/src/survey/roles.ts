import type { Look } from './look';
import { codeEditorText, isCodeEditor, listensForClicks } from './page-knowledge';

const CONTROL_ROLES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    ['button', 'link', 'checkbox', 'radio', 'switch', 'tab', 'option', 'combobox', 'slider', 'treeitem'].map((role) => [
      role,
      role,
    ]),
  ),
  ...Object.fromEntries(['menuitem', 'menuitemcheckbox', 'menuitemradio'].map((role) => [role, 'menuitem'])),
  ...Object.fromEntries(['textbox', 'searchbox', 'spinbutton'].map((role) => [role, 'textbox'])),
};

const INPUT_ROLES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(['button', 'submit', 'reset', 'image'].map((type) => [type, 'button'])),
  checkbox: 'checkbox',
  radio: 'radio',
  range: 'slider',
  file: 'file',
};

const AREA_TAGS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, 'heading'])),
  ...Object.fromEntries(['article', 'dialog', 'form', 'main', 'table'].map((tag) => [tag, tag])),
  fieldset: 'group',
  li: 'listitem',
  nav: 'navigation',
  ol: 'list',
  section: 'region',
  tr: 'row',
  ul: 'list',
};
const AREA_ROLES = new Map<string, string>([
  ...Object.values(AREA_TAGS).map((role): [string, string] => [role, role]),
  ['alertdialog', 'dialog'],
  ['grid', 'table'],
  ['treegrid', 'table'],
]);
const CELL_ROLES = new Set(['cell', 'gridcell', 'columnheader', 'rowheader']);

const NESTED_CONTROLS = 'a[href],button,input,select,textarea,[contenteditable]';
const NAME_CHARS = 200;

function own(table: Readonly<Record<string, string>>, key: string | null): string | undefined {
  return key !== null && Object.hasOwn(table, key) ? table[key] : undefined;
}

/** The role that the outline prints for one that a model or a page names. */
export function canonicalRole(role: string): string {
  return own(CONTROL_ROLES, role) ?? AREA_ROLES.get(role) ?? role;
}

export function isEditor(element: Element): element is HTMLElement {
  return element.hasAttribute('contenteditable') && (element as HTMLElement).isContentEditable;
}

function cursorOf(look: Look): string {
  return (look.cursor ??= look.style.cursor);
}

/** A clickable box with controls or much text in it. Its content keeps its own lines, and is not its name. */
export function isContainer(element: Element): boolean {
  return (
    element.matches('tr,[role=row]') ||
    element.querySelector(NESTED_CONTROLS) !== null ||
    element.textContent.trim().length > NAME_CHARS
  );
}

/** A listener on a box of several things is there for those things. */
function listensForItself(element: Element): boolean {
  if (!listensForClicks(element) || isContainer(element)) return false;
  return (
    element.querySelector('li + li,tr + tr,[role]') === null &&
    ![...element.querySelectorAll('*')].some(listensForClicks)
  );
}

function isLabelledShape(element: Element): boolean {
  const isLive = (shape: Element): boolean => listensForClicks(shape) || shape.hasAttribute('onclick');
  const parts = [element, ...element.children].filter((part) => part === element || part.localName !== 'g');
  return element.textContent.trim() !== '' && element.querySelectorAll('text').length <= 3 && parts.some(isLive);
}

/** Weak: a script may listen anywhere, but these are the signs that a person is meant to click. */
function invitesClicks(look: Look): boolean {
  // In a diagram, a shape that has a label is one thing, and a bare shape gives a model nothing to go by.
  if ((look.element as Partial<SVGElement>).ownerSVGElement) return isLabelledShape(look.element);
  if (look.element.hasAttribute('onclick') || listensForItself(look.element)) return true;
  return cursorOf(look) === 'pointer' && (!look.parent || cursorOf(look.parent) !== 'pointer');
}

/** Without an id, only a label around it can be a field's, and Chrome need not search the document. */
function isLabelled(field: HTMLInputElement): boolean {
  return field.id ? !!field.labels?.length : field.closest('label') !== null;
}

/** The field that a label is tied to or, failing that, the only one in its box, if that has no label. */
export function fieldOf(label: HTMLLabelElement): HTMLElement | null {
  const box = label.parentElement;
  if (label.control || !box || box.querySelectorAll('label').length > 1) return label.control;
  const [only, rival] = box.querySelectorAll<HTMLInputElement>(
    'input:not([type=hidden],[type=submit],[type=button]),select,textarea',
  );
  return only && !rival && !isLabelled(only) ? only : null;
}

export function controlRole(
  look: Look,
  tag: string,
  declared: string | null,
  insideControl: boolean,
): string | undefined {
  const { element } = look;
  const role = own(CONTROL_ROLES, declared);
  if (tag === 'input') return role ?? own(INPUT_ROLES, (element as HTMLInputElement).type) ?? 'textbox';
  if (tag === 'select') return (element as HTMLSelectElement).multiple ? 'listbox' : 'combobox';
  if (role) return role;
  if (tag === 'a' && element.hasAttribute('href')) return 'link';
  if (tag === 'button' || tag === 'summary') return 'button';
  if (tag === 'textarea' || isEditor(element)) return 'textbox';
  if (tag === 'div' && isCodeEditor(element) && codeEditorText(element) !== undefined) return 'textbox';
  const isFieldLabel = tag === 'label' && fieldOf(element as HTMLLabelElement) !== null;
  return !insideControl && !isFieldLabel && tag !== 'body' && invitesClicks(look) ? 'clickable' : undefined;
}

export function areaRole(tag: string, declared: string | null): string | undefined {
  return (declared === null ? undefined : AREA_ROLES.get(declared)) ?? own(AREA_TAGS, tag);
}

export function isCell(tag: string, declared: string | null): boolean {
  return tag === 'td' || tag === 'th' || (declared !== null && CELL_ROLES.has(declared));
}

export function headingLevel(element: Element): number {
  return Math.min(6, Number(element.getAttribute('aria-level')) || Number(element.localName[1]) || 2);
}
