// Lets a parameter take a name in place of an id.
import type { Param } from '@sitebridge/protocol';
import { plural, snakeCase } from '../names';
import { nounOf, type Field, type Type } from './graph';
import { fixedValue, isNeeded, paramOf, type Slot } from './inputs';
import { readStep, type Query } from './reading';
import { labelsOf } from './rows';

/** Of those that fit, `users` before `recentUsers`. */
export function bestFor(noun: string, queries: readonly Query[]): Query | undefined {
  const fitting = queries.filter((query) => query.noun === noun || nounOf(query.root.name) === noun);
  return fitting.find(({ root }) => nounOf(root.name) === noun) ?? fitting[0];
}

/** A list of all such records, which needs no argument. */
export function listOf(noun: string, queries: readonly Query[]): Query | undefined {
  const lists = queries.filter(({ rows, slots }) => rows.isList && !slots.some(isNeeded));
  return bestFor(noun, lists);
}

export function fixedSlots({ slots }: Query): Slot[] {
  return slots.filter((slot) => fixedValue(slot) !== undefined);
}

export function lookupOf(noun: string, queries: readonly Query[]): Pick<Param, 'lookup'> | undefined {
  const list = listOf(noun, queries);
  const { id, name } = list ? labelsOf(list.rows.type) : {};
  if (!list || !id || !name || id === name) return undefined;
  return { lookup: { list: readStep(list, fixedSlots(list), [id, name]), id, name } };
}

/** `tax_category` for `taxCategoryId`, and `label` for `labelIds`. */
function referent({ field }: Slot): string | undefined {
  return field.type.leaf && /^(\w+)_ids?$/.exec(snakeCase(field.name))?.[1];
}

/** The record's field that holds what the parameter gives the id of. */
export function relationOf(slot: Slot, record: Type): Field | undefined {
  const noun = referent(slot);
  const wanted = noun && (slot.field.isList ? plural(noun) : noun);
  return record.fields.find(({ name, type }) => !type.leaf && snakeCase(name) === wanted);
}

export function paramsOf(slots: readonly Slot[], record: Type, queries: readonly Query[]): Param[] {
  return slots
    .filter((slot) => fixedValue(slot) === undefined)
    .map((slot) => {
      const noun = referent(slot);
      const related = relationOf(slot, record)?.type.name;
      return { ...paramOf(slot), ...(noun && lookupOf(related ? nounOf(related) : noun, queries)) };
    });
}
