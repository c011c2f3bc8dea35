import type { Param } from '@sitebridge/protocol';
import { distinct, paramName, snakeCase } from '../names';
import { plainName, type InputFacts } from './facts';

const TYPES = { text: 'string', number: 'number', boolean: 'boolean', one: 'string', many: 'array' } as const;

/** `taken` holds the names in use. A label is given only where it says more than the name. */
export function paramFor({ name: field, label, kind, format, options }: InputFacts, taken: Set<string>): Param {
  const name = distinct(paramName(plainName(field) || field), taken);
  const description = [snakeCase(label) === name ? '' : label, format].filter(Boolean).join(', ');
  return {
    name,
    type: TYPES[kind],
    ...(description && { description }),
    ...(options ? { options: [...options] } : (kind === 'one' || kind === 'many') && { lookup: 'page' }),
  };
}

/** What pages show of the same thing differs, so their inputs and options add up. */
export function mergedInputs(all: readonly InputFacts[]): InputFacts[] {
  const merged = new Map<string, InputFacts>();
  for (const input of all) {
    const known = merged.get(input.name) ?? input;
    const options = known.options && input.options && [...new Set([...known.options, ...input.options])];
    // A label that differs from record to record is about the record.
    const label = known.label === input.label ? known.label : '';
    merged.set(input.name, { ...known, options, label, required: known.required && input.required });
  }
  return [...merged.values()];
}
