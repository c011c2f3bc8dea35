// What a call's arguments change in a form.
import { isRefusal, refuse, type Param, type ServedField, type ServedForm } from '@sitebridge/protocol';
import { canonical, textOf } from '@sitebridge/site-tools';
import type { Failure } from '../answers';
import { chooseMany, chooseOne } from './choices';

const TIME = /^[\d\s/.,T-]*\d:\d\d[\d\s:.Z+-]*(?:[ap]m)?$/i;

export interface Edit {
  readonly param: string;
  /** As it came. */
  readonly field: ServedField;
  readonly values: readonly string[];
}

export function fieldFor({ fields }: ServedForm, param: Param): ServedField | undefined {
  return fields.find(({ name }) => name === (param.field ?? param.name));
}

function valuesFor(param: string, { kind, choices }: ServedField, given: unknown): string[] | Failure {
  if (kind === 'boolean') return [String(/^(?:true|1|yes|on)$/i.test(textOf(given)))];
  if (kind === 'text' || kind === 'number') return [textOf(given)];
  if (textOf(given) === '') return [];
  const chosen = kind === 'many' ? chooseMany(param, given, choices) : chooseOne(param, given, choices);
  return isRefusal(chosen) ? chosen : [...new Set([chosen].flat().map(({ value }) => value))].filter(Boolean);
}

export function editFor(form: ServedForm, param: Param, given: unknown): Edit | Failure {
  const { name } = param;
  const field = fieldFor(form, param);
  if (field?.barred === 'secret')
    return refuse('sensitive_field', `${name} is a secret field. Ask the person to fill it.`);
  if (field?.barred === 'fixed') return refuse('target_disabled', `The form does not let ${name} be changed.`);
  if (!field || field.barred)
    return refuse('target_not_found', `The form has no field for ${name} now. The tool may be out of date.`);
  const values = valuesFor(name, field, given);
  return isRefusal(values) ? values : { param: name, field, values };
}

/** With names in place of ids. */
export function namesOf({ choices }: ServedField, values: readonly string[]): string[] {
  return values.map((value) => choices.find((choice) => choice.value === value)?.label || value);
}

/** Sites trim text, and write numbers in their own way. */
export function hasValues(field: ServedField, values: readonly string[]): boolean {
  const plain = (value: string): string =>
    field.kind === 'number' && value ? String(Number(value)) : value.replace(/\r\n?/g, '\n').trim();
  return canonical(field.values.map(plain).sort()) === canonical(values.map(plain).sort());
}

export function presentValue(field: ServedField): unknown {
  const names = namesOf(field, field.values);
  return field.kind === 'many' ? names : field.kind === 'boolean' ? names[0] === 'true' : (names[0] ?? '');
}

/** A form may come with the time of day in it, which differs at each load. */
export function holdsTime({ values }: ServedField): boolean {
  return values.some((value) => TIME.test(value));
}

/** The fields that a person would see filled or ticked, and that the call leaves so. */
export function defaultsOf({ fields }: ServedForm, edits: readonly Edit[]): ServedField[] {
  return fields.filter(
    (field) =>
      (!field.barred || field.barred === 'fixed') &&
      !holdsTime(field) &&
      !edits.some((edit) => edit.field === field) &&
      (field.kind === 'boolean' ? field.values[0] === 'true' : field.values.some((value) => value.trim())),
  );
}
