// Changes some fields of a form, and takes its entries as the browser would.
import { isSecretParameter, parseJson, words } from '@sitebridge/policy';
import type { FilledForm, FormInput } from '@sitebridge/protocol';
import { isField, type Field } from '../survey/fields';
import { controlsOf, fieldsOf, isSecretField, type FormField } from './fields';
import { postingForms, submittersOf, type Submitter } from './forms';
import { isHidden, type ServedPage } from './markup';

/** A time or a random value, unless its name says that it tells one state of the record from another. */
const PER_LOAD = /^\d{10}|^(?=.*\d)\S{16,}$/;
const VERSION = /\b(?:version|rev|revision|etag|updated|modified|id|uuid)\b/;

function put({ field, controls }: FormField, values: readonly string[]): void {
  for (const control of controls) {
    if (control instanceof HTMLSelectElement) {
      for (const option of control.options) option.selected = values.includes(option.value);
      if (!values.length && !control.multiple) control.value = '';
    } else if (control instanceof HTMLInputElement && /^(?:checkbox|radio)$/.test(control.type))
      control.checked = values.includes(field.kind === 'boolean' ? 'true' : control.value);
    else control.value = values.join(',');
  }
}

/** Chrome checks lengths only of what a person has typed, and silently drops what is no date or number. */
function faultOf({ field, controls }: FormField, given: readonly string[] | undefined): string {
  const [control] = controls as [Field];
  const [text] = given ?? [];
  if (text && !(control instanceof HTMLSelectElement) && /text|number/.test(field.kind)) {
    const { maxLength, minLength, value, type } = control;
    const isKept = field.format
      ? value !== ''
      : type === 'textarea' || value.trim().toLowerCase() === text.trim().toLowerCase();
    if (!isKept) return `It takes ${field.format ?? (type === 'text' ? 'one line' : `a valid ${type}`)}.`;
    if (maxLength >= 0 && text.length > maxLength) return `It takes ${maxLength} characters at most.`;
    if (text.length < minLength) return `It takes ${minLength} characters at least.`;
  }
  return field.barred === 'secret' && control.validationMessage
    ? 'Only the person can fill it.'
    : control.validationMessage;
}

function entriesOf(form: HTMLFormElement, button: Submitter | undefined): [string, string | null][] {
  return [...new FormData(form, button)].map(([name, value]) => [
    name,
    typeof value === 'string' ? value.replace(/\r\n?|\n/g, '\r\n') : null,
  ]);
}

/** As Rails, Laravel, Spring and htmx pages have their scripts send it. */
function tokenHeaders({ root }: ServedPage, form: HTMLFormElement): Record<string, string> {
  const meta = (name: string): string | undefined => root.querySelector<HTMLMetaElement>(`meta[name=${name}]`)?.content;
  const declared = Object.entries(parseJson(form.closest('[hx-headers]')?.getAttribute('hx-headers') ?? '') ?? {});
  const headers = [...declared, [meta('_csrf_header') ?? 'x-csrf-token', meta('csrf-token') ?? meta('_csrf')]];
  return Object.fromEntries(
    headers
      .filter(
        (header): header is [string, string] =>
          /^[\w-]*[cx]srf[\w-]*$/i.test(String(header[0])) && typeof header[1] === 'string',
      )
      .map(([name, value]) => [name.toLowerCase(), value]),
  );
}

export function fillForm(page: ServedPage, input: FormInput): FilledForm {
  const form = postingForms(page)[input.form] as HTMLFormElement;
  const button = submittersOf(form)[input.button];
  const [fields, given] = [fieldsOf(form), new Map(input.values)];
  const controls = controlsOf(form).filter(isField);
  const hidden = controls.filter(
    ({ type, name }) => type === 'hidden' && !fields.some(({ field }) => field.name === name),
  );
  const tokens = hidden.filter((control) => isSecretParameter(control.name) || isSecretField(control));
  const changing = hidden.filter(({ name, value }) => PER_LOAD.test(value) && !VERSION.test(words(name)));
  const unsteady = new Set([...tokens, ...changing].map(({ name }) => name));
  const state = entriesOf(form, button).filter(
    (entry): entry is [string, string] => !!entry[1] && !unsteady.has(entry[0]),
  );

  const checksAll = !form.hasAttribute('novalidate') && !button?.formNoValidate;
  for (const one of fields) {
    const values = given.get(one.field.name);
    if (values) put(one, values);
  }
  const invalid = fields.flatMap((one) => {
    const values = given.get(one.field.name);
    const fault = values || (checksAll && !one.controls.every(isHidden)) ? faultOf(one, values) : '';
    return fault ? `${one.field.label || one.field.name}: ${fault}` : [];
  });
  const headers = tokens.length ? {} : tokenHeaders(page, form);
  const enctype = button?.getAttribute('formenctype') ?? form.getAttribute('enctype') ?? '';
  return {
    ...{ state, invalid, headers },
    encoding: /^multipart\/form-data$/i.test(enctype) ? 'multipart' : 'form',
    entries: entriesOf(form, button),
    secrets: [...[...tokens, ...controls.filter(isSecretField)].map(({ value }) => value), ...Object.values(headers)],
  };
}
