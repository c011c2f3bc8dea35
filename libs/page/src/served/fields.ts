// A form's controls, as the fields that a person sees.
import type { Choice, ServedField } from '@sitebridge/protocol';
import { isField, optionLabel, type Field } from '../survey/fields';
import { declaredName } from '../survey/names';
import { looksSecret } from '../survey/secrets';
import { isHidden, isPrivate, MENUS, textIn, textOrName } from './markup';

export interface FormField {
  readonly field: ServedField;
  /** Less a checkbox's hidden twin, which is sent as it came. */
  readonly controls: readonly Field[];
}

const ITEMS = '[data-value],[data-id],option';
const POPUPS = '[popover],.popover,.tippy-target,[role=tooltip],[role=toolbar]';
const NO_VALUE = /^(?:submit|button|reset|image|file)$/;
const BINDING = /^(?:(?:v-|x-|(?:data-)?ng-|wire:)model(?:\.|$)|(?:[vx]-bind)?:(?:value|checked)$)/;
const FORMATS: Readonly<Record<string, string>> = {
  date: 'YYYY-MM-DD',
  'datetime-local': 'YYYY-MM-DDThh:mm',
  month: 'YYYY-MM',
  time: 'hh:mm',
};

/** Read through the prototype, because a form's fields shadow its own properties by name. */
export function controlsOf(form: HTMLFormElement): Element[] {
  return [...Reflect.get(HTMLFormElement.prototype, 'elements', form)];
}

function labelText(label: Element | null | undefined): string {
  return label ? textIn(label, `input,select,textarea,.help,small,${MENUS}`).replace(/[\s:*]+$/, '') : '';
}

function labelOf(control: Field): string {
  const beside = control.parentElement?.querySelectorAll('input:not([type=hidden]),select,textarea').length === 1;
  return (
    labelText(control.labels?.[0]) ||
    declaredName(control) ||
    labelText(beside ? control.parentElement?.querySelector('label:not([for])') : undefined)
  );
}

/** The scripted dropdown that feeds a hidden field: around it or just after it, with no other field of its own. */
function dropdownOf(input: Field): Element | undefined {
  return [input.parentElement, input.nextElementSibling].find(
    (near): near is Element =>
      near !== null &&
      near.matches(`:not(form):is(.dropdown,:has(.dropdown,[role=listbox],[data-value],option))`) &&
      [...near.querySelectorAll(':is(input,select,textarea,button)[name]')].every(
        (other) => other === input || other.closest(MENUS),
      ),
  );
}

function fromDropdown(input: Field, dropdown: Element): Partial<ServedField> {
  const choices = [...dropdown.querySelectorAll(ITEMS)].flatMap((item): Choice | [] => {
    const value = item.getAttribute('data-value') ?? item.getAttribute('data-id') ?? item.getAttribute('value');
    // An item may describe itself after its name.
    return value && !isPrivate(item)
      ? { value, label: textOrName(item, 'small,[class*=secondary],[class*=description]') }
      : [];
  });
  const isMany =
    /ids(?:\[\])?\]?$/i.test(input.name) ||
    [...dropdown.attributes].some(
      ({ name, value }) => /\bmulti(?:ple|select)/.test(`${name} ${value}`) && value !== 'false',
    );
  const heading = [...dropdown.querySelectorAll('label,strong')].find((label) => !label.closest(MENUS));
  const values = (isMany ? input.value.split(',') : [input.value]).filter(Boolean);
  return {
    kind: isMany ? 'many' : 'one',
    choices,
    values,
    label: labelText(heading ?? dropdown.parentElement?.querySelector(':scope > label')),
  };
}

function fromBoxes(boxes: readonly HTMLInputElement[], first: HTMLInputElement): Partial<ServedField> {
  if (first.type === 'checkbox' && boxes.length === 1 && !first.name.endsWith('[]'))
    return { kind: 'boolean', values: [String(first.checked)] };
  return {
    kind: first.type === 'radio' ? 'one' : 'many',
    label: labelText(first.closest('fieldset')?.querySelector('legend')),
    choices: boxes
      .filter((box) => box.checked || !box.disabled)
      .map((box) => ({ value: box.value, label: labelOf(box) })),
    values: boxes.filter(({ checked }) => checked).map(({ value }) => value),
  };
}

/** Undefined for what a person cannot set. */
function particulars(controls: readonly Field[], first: Field): Partial<ServedField> | undefined {
  if (first instanceof HTMLSelectElement)
    return {
      kind: first.multiple ? 'many' : 'one',
      choices: [...first.options]
        .filter((option) => option.selected || !option.matches(':disabled'))
        .map((option) => ({ value: option.value, label: optionLabel(option) })),
      values: [...first.selectedOptions].map(({ value }) => value).filter(Boolean),
    };
  if (first instanceof HTMLInputElement && /^(?:checkbox|radio)$/.test(first.type))
    return fromBoxes(controls as HTMLInputElement[], first);
  if (controls.length > 1) return undefined;
  if (first.type === 'hidden') {
    const dropdown = dropdownOf(first);
    const hasEditor = first.id && first.ownerDocument.querySelector(`[input="${CSS.escape(first.id)}"]`);
    return dropdown ? fromDropdown(first, dropdown) : hasEditor ? {} : undefined;
  }
  // A script's editor may stand in for a hidden textarea. A hidden input is a trap for robots.
  const isAside =
    first.closest(`${MENUS},${POPUPS}`) !== null ||
    (first instanceof HTMLInputElement && isHidden(first) && !isHidden(first.form));
  return {
    kind: /^(?:number|range)$/.test(first.type) ? 'number' : 'text',
    format: FORMATS[first.type],
    barred: isAside ? 'aside' : undefined,
  };
}

export function isSecretField(control: Field): boolean {
  // Which box is ticked is no secret, even if it is called "Must change password".
  if (/^(?:checkbox|radio)$/.test(control.type)) return isPrivate(control);
  return isPrivate(control) || looksSecret(control, labelOf(control));
}

const FED = /url|src|source|remote|controller|data-(?:selected|value)|select2|tom-?select|choices/i;

function isScripted(control: Field): boolean {
  const isBound = control.getAttributeNames().some((name) => BINDING.test(name));
  if (!(control instanceof HTMLSelectElement))
    return isBound && (/^(?:checkbox|radio)$/.test(control.type) ? !control.matches(':checked') : !control.value);
  // A select that searches the server is served with whatever is chosen.
  if (control.hasAttribute('data-ajax--url')) return false;
  // A list to choose several from is often just empty, as a user's groups are where there are none.
  const isFed = isBound || FED.test([control.className, ...control.getAttributeNames()].join(' '));
  if (!control.options.length) return !control.multiple || isFed;
  return isBound && !control.querySelector('[selected]');
}

export function scriptedIn(form: HTMLFormElement): string[] {
  const sent = controlsOf(form)
    .filter(isField)
    .filter(
      (control) => control.name && control.type !== 'password' && !NO_VALUE.test(control.type) && !control.disabled,
    );
  const ticked = new Set(sent.flatMap((control) => (control.matches(':checked') ? control.name : [])));
  return [...new Set(sent.filter(isScripted).map(({ name }) => name))].filter((name) => !ticked.has(name));
}

export function fieldsOf(form: HTMLFormElement): FormField[] {
  const named = controlsOf(form)
    .filter(isField)
    .filter(({ name, type }) => name && !NO_VALUE.test(type));
  return [...Map.groupBy(named, ({ name }) => name)].flatMap(([name, all]) => {
    const seen = all.filter(({ type }) => type !== 'hidden');
    const controls = seen.length ? seen : all;
    const [first] = controls as [Field];
    const own = particulars(controls, first);
    if (!own) return [];
    const field: ServedField = {
      ...{ name, label: labelOf(first), kind: 'text', values: [first.value], choices: [], required: first.required },
      ...own,
    };
    if (controls.some(isSecretField))
      return { controls, field: { ...field, barred: 'secret', values: [], choices: [] } };
    const isFixed = controls.every((control) => control.matches(':disabled,[readonly]'));
    return { controls, field: isFixed ? { ...field, barred: 'fixed' } : field };
  });
}
