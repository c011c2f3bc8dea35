import { clip, type LinkFacts, type TargetFacts } from '@sitebridge/policy';
import { describe, safeValue } from '../reading/outline';
import { scopeText } from '../survey/context';
import { isChanged, isChecked, isField, valueOf } from '../survey/fields';
import type { Control, Scope, Survey } from '../survey/parts';
import type { Secrets } from '../survey/secrets';
import type { Intent } from './intent';

const FIELDS_SHOWN = 100;
const FIELD_CHARS = 2_000;
const SCRIPTED_LINK =
  '[download],[role=button],[data-method],[data-turbo-method],[data-remote],[data-confirm],[hx-post],[hx-put],[hx-patch],[hx-delete],[href=""],[href="#"],[href="#!"]';

/** A target as a card shows it. Every string is redacted. */
export interface TargetView {
  readonly target: string;
  readonly section?: string;
  readonly row?: string;
  readonly from?: string;
  readonly to?: string;
  readonly destination?: string;
  readonly fields?: readonly {
    readonly ref: number;
    readonly name: string;
    readonly value: string;
    readonly changed: boolean;
  }[];
}

export function linkFacts({ element, name }: Control): LinkFacts | undefined {
  if (!(element instanceof HTMLAnchorElement) || !element.hasAttribute('href')) return undefined;
  return { href: element.href, text: name, scripted: element.matches(SCRIPTED_LINK) };
}

/** Read through the prototype, because a form's fields shadow its own properties by name. */
function formProperty<Key extends 'action' | 'elements'>(form: HTMLFormElement, key: Key): HTMLFormElement[Key] {
  return Reflect.get(HTMLFormElement.prototype, key, form);
}

function submitsTo(element: Element): string | undefined {
  if (element instanceof HTMLFormElement) return formProperty(element, 'action');
  const isButton = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  if (!isButton || !element.form || (element.type !== 'submit' && element.type !== 'image')) return undefined;
  return element.hasAttribute('formaction') ? element.formAction : formProperty(element.form, 'action');
}

/** Enter in a field presses its form's first submit button, or sends a form that has none. */
function defaultButton(element: Element): Element {
  if (!(element instanceof HTMLInputElement) || !element.form || element.type === 'submit') return element;
  return [...formProperty(element.form, 'elements')].find((field) => submitsTo(field) !== undefined) ?? element.form;
}

function enclosing(control: Control, roles: readonly string[]): Scope | undefined {
  let scope: Scope | undefined = control.scope;
  while (scope && !roles.includes(scope.role ?? '')) scope = scope.parent;
  return scope;
}

function isInput({ element }: Control): boolean {
  return valueOf(element) !== undefined || isChecked(element) !== undefined;
}

/** The fields that a button may send: its form's or, as applications often do without forms, its nearest box's. */
function fieldsAround(control: Control, { controls }: Survey): Control[] {
  const { form } = control.element as Partial<HTMLButtonElement>;
  if (form)
    return controls.filter(
      (other) =>
        isInput(other) && (isField(other.element) ? other.element.form === form : form.contains(other.element)),
    );
  const inputs = controls.filter(isInput);
  for (let scope: Scope | undefined = control.scope; scope; scope = scope.parent) {
    const { start, end, role } = scope;
    const inside = inputs.filter(({ index }) => index >= start && index < end);
    if (inside.length || role === 'row' || role === 'listitem' || role === 'dialog') return inside;
  }
  return [];
}

function stateOf(control: Control, secrets: Secrets): string | undefined {
  const checked = isChecked(control.element);
  return checked === undefined ? safeValue(control, secrets) : checked ? 'checked' : 'not checked';
}

function sectionOf(control: Control, { areas, parts }: Survey): string {
  const dialog = enclosing(control, ['dialog']);
  const title = areas.findLast(
    ({ role, start }) => role === 'heading' && start <= control.index && start >= (dialog?.start ?? 0),
  );
  const scope = title ?? dialog;
  return scope ? clip(scopeText(parts, scope), 200) : '';
}

function rawState(element: Element): unknown {
  return [isField(element) ? element.value : undefined, valueOf(element), isChecked(element)];
}

export interface Examined {
  readonly facts: TargetFacts;
  readonly view: TargetView;
  /** All that an approval rests on, secrets and hidden fields included. It never leaves the page. */
  readonly basis: string;
}

/** Looks at a control that is to be worked. `presses`: by a click or a key, which may send the fields around it. */
export function examine(
  control: Control,
  survey: Survey,
  secrets: Secrets,
  { from, to }: Intent,
  presses: 'click' | 'key' | undefined,
): Examined {
  const { element, role, name, context } = control;
  const link = presses && linkFacts(control);
  const action = presses && submitsTo(presses === 'key' ? defaultButton(element) : element);
  const sends = presses === 'key' || (presses === 'click' && !isInput(control) && (!link || link.scripted));
  const fields = sends ? fieldsAround(control, survey) : [];
  const { form } = element as Partial<HTMLButtonElement>;
  const section = sectionOf(control, survey);
  const address = action ?? (link && !/^javascript:|#$/.test(link.href) ? link.href : undefined);
  const checked = isChecked(element);
  const toggles = presses === 'click' && checked !== undefined;

  const shownFields = fields
    .map((field) => ({
      ref: field.ref,
      name: clip([field.name || field.role, field.inRow ? `(${field.context})` : ''].join(' ').trim(), 120),
      value: clip(stateOf(field, secrets) ?? '', FIELD_CHARS),
      changed: isChanged(field.element),
    }))
    .sort((a, b) => Number(b.changed) - Number(a.changed));
  const unshown = shownFields.splice(FIELDS_SHOWN).length;
  if (unshown) shownFields.push({ ref: 0, name: `${unshown} more fields`, value: 'not shown', changed: false });
  const choices = fields.filter((field) => field.role === 'combobox').map((field) => stateOf(field, secrets));

  return {
    facts: {
      role,
      text: `${name} ${control.shown} ${element.getAttribute('aria-label') ?? ''}`,
      link,
      submitsTo: action,
      opens:
        element.matches('summary,[aria-expanded],[aria-haspopup]:not([aria-haspopup=false])') && checked === undefined,
      surroundings: [
        enclosing(control, ['dialog']) ? section : '',
        ...choices,
        presses === 'key' ? defaultButton(element).textContent.slice(0, 80) : '',
      ].join(' '),
    },
    view: {
      target: describe(control),
      section: section || undefined,
      row: context ? clip(context, 400) : undefined,
      from:
        from === undefined ? (to !== undefined || toggles ? stateOf(control, secrets) : undefined) : from || undefined,
      to: to ?? (!toggles ? undefined : checked && role !== 'radio' ? 'not checked' : 'checked'),
      destination: address && secrets.url(address),
      fields: shownFields.length ? shownFields : undefined,
    },
    basis: JSON.stringify([
      [control.ref, section, address, rawState(element)],
      fields.map((field) => rawState(field.element)),
      sends && form ? [...formProperty(form, 'elements')].map(rawState) : [],
    ]),
  };
}
