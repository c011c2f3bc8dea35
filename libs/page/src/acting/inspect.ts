import { clip, type LinkFacts, type TargetFacts } from '@sitebridge/policy';
import { describe, safeValue } from '../reading/outline';
import { scopeText, steady } from '../survey/context';
import { isChanged, isChecked, isField, shownChecked, valueOf } from '../survey/fields';
import type { Control, Scope, Survey } from '../survey/parts';
import type { Secrets } from '../survey/secrets';
import type { Intent } from './intent';

const FIELDS_SHOWN = 100;
const FIELD_CHARS = 2_000;
const SCRIPTED_LINK =
  '[download],[role=button],[data-method],[data-turbo-method],[data-remote],[data-confirm],[hx-post],[hx-put],[hx-patch],[hx-delete],[href=""],[href="#"],[href="#!"],:is([role=listbox],[role=combobox]) *,[role=option]';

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

/** A link to a place on this page that is really a tab, or opens a dialog: going there would show nothing. */
function isWidget(link: HTMLAnchorElement): boolean {
  const id = /^#([^/!].*)/.exec(link.getAttribute('href') ?? '')?.[1];
  if (id === undefined) return false;
  const place =
    document.getElementById(id) ?? document.getElementsByName(id)[0] ?? document.getElementById(link.hash.slice(1));
  return (
    link.matches('[role]:not([role=link]),[onclick],[data-toggle],[data-bs-toggle],[aria-controls]') ||
    !place?.checkVisibility()
  );
}

export function linkFacts({ element, name }: Control): LinkFacts | undefined {
  if (!(element instanceof HTMLAnchorElement) || !element.hasAttribute('href')) return undefined;
  return { href: element.href, text: name, scripted: element.matches(SCRIPTED_LINK) || isWidget(element) };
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
  const checked = shownChecked(control);
  return checked === undefined ? safeValue(control, secrets) : checked ? 'checked' : 'not checked';
}

/** The headings of the smallest box around a control that has any, the one that it stands under first. */
function headingsAround(control: Control, { areas, parts }: Survey): string[] {
  const headings = areas.filter(({ role }) => role === 'heading');
  for (let pane: Scope | undefined = control.scope; pane; pane = pane.parent) {
    const { start, end, role } = pane;
    // A heading inside a form or section that has ended belongs to that, not to what follows it.
    const isForeign = ({ parent }: Scope): boolean =>
      /form|region|article|group/.test(parent?.role ?? '') && (parent?.end ?? 0) <= control.index;
    const inside = headings.filter((heading) => heading.start >= start && heading.start < end && !isForeign(heading));
    const above = inside.findLast((heading) => heading.start <= control.index);
    if (inside.length)
      return [...(above ? [above] : []), ...inside.filter((heading) => heading.start > control.index).slice(0, 1)].map(
        (heading) => steady(clip(scopeText(parts, heading), 200)),
      );
    if (role === 'dialog') return [steady(clip(scopeText(parts, pane), 200))];
  }
  return [];
}

/** A button outside any row may act on whichever rows are ticked, wherever those stand. */
function tickedRows(control: Control, { controls }: Survey): Control[] {
  return control.inRow ? [] : controls.filter(({ element, inRow }) => inRow && isChecked(element));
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
  const fields = sends ? [...new Set([...fieldsAround(control, survey), ...tickedRows(control, survey)])] : [];
  const selected =
    sends && !control.inRow
      ? survey.areas
          .filter(({ element: row }) => row.ariaSelected === 'true')
          .map((row) => steady(scopeText(survey.parts, row)))
      : [];
  const { form } = element as Partial<HTMLButtonElement>;
  const headings = headingsAround(control, survey);
  const [section = ''] = headings;
  const address = action ?? (link && !/^javascript:|#$/.test(link.href) ? link.href : undefined);
  const checked = shownChecked(control);
  const toggles = presses === 'click' && checked !== undefined;

  const shownFields = fields
    .map((field) => ({
      ref: field.ref,
      name: clip([field.name || field.role, field.inRow ? `(${field.context})` : ''].join(' ').trim(), 120),
      value: clip(stateOf(field, secrets) ?? '', FIELD_CHARS),
      changed: isChanged(field.element) || (field.inRow && shownChecked(field) === true),
    }))
    .sort((a, b) => Number(b.changed) - Number(a.changed));
  shownFields.unshift(
    ...selected.map((row) => ({ ref: 0, name: 'Selected', value: clip(row, FIELD_CHARS), changed: true })),
  );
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
      [control.ref, control.inRow ? section : headings, selected, address, rawState(element)],
      fields.map((field) => [field.ref, rawState(field.element)]),
      sends && form ? [...formProperty(form, 'elements')].map(rawState) : [],
    ]),
  };
}
