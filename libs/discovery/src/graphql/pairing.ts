// Which record a mutation changes, which query reads it, and where in it each input is found.
import { snakeCase } from '../names';
import { fieldOf, isError, nounOf, type Root, type Type } from './graph';
import { isNeeded, type Slot } from './inputs';
import { bestFor, listOf, relationOf } from './lookups';
import { queryOf, type Query } from './reading';
import { labelsOf, leavesOf, rowsOf } from './rows';

const CHANGES = /(?:^|_)(?:update|edit|modify|patch|change|set|rename|save)(?:_|$)/;
const WRAPPER = /^(?:input|data|attributes|\w*[pP]atch)$/;

export interface Pair {
  readonly key: Slot;
  readonly reader: Query;
  /** The record's field that the key stands for. */
  readonly id: string;
}

export interface Place {
  readonly field: string;
  /** What to select for it. */
  readonly paths: readonly string[];
}

/** The type of the record that a mutation answers with, in a union or a payload if need be. */
export function recordOf({ result }: Root): Type {
  const { type } = rowsOf(result);
  const inner = type.fields.length ? type.fields.map((field) => field.type) : type.variants;
  return [type, ...inner].find((candidate) => !isError(candidate) && labelsOf(candidate).id) ?? type;
}

export function keyIn(slots: readonly Slot[], noun: string): Slot | undefined {
  const named = (wanted: string): Slot | undefined =>
    slots.find(({ name, field }) => field.type.leaf && !field.isList && snakeCase(name) === wanted);
  return named('id') ?? named(`${noun}_id`);
}

/** What it is named for, or what it returns, if the id is surely that one's: `updateUserEmail(id)`. */
function subjectsOf(root: Root, slots: readonly Slot[], record: Type): string[] {
  const [named, returned] = [nounOf(root.name), nounOf(record.name)];
  const isOfField = record.fields.some(({ name }) => named === nounOf(`${returned} ${name}`));
  const key = keyIn(slots, returned);
  // In `setOrderAddress(orderId, input)`, the input's fields are not the order's.
  const isFlat = slots.every(({ path }) => path.length === key?.path.length);
  return isFlat && (isOfField || key?.name !== 'id') ? [named, returned] : [named];
}

function readerOf(noun: string, record: Type, queries: readonly Query[]): Query | undefined {
  const byId = queries.filter(({ rows, slots, noun }) => {
    const key = keyIn(slots, noun);
    return !rows.isList && key && slots.every((slot) => slot === key || !isNeeded(slot));
  });
  // Relay reads any record through `node`.
  const node = byId.find(({ root }) => root.name === 'node' && root.result.type.variants.includes(record))?.root;
  const fallback =
    node && nounOf(record.name) === noun
      ? queryOf({ ...node, on: record.name, result: { ...node.result, type: record } })
      : listOf(noun, queries);
  return bestFor(noun, byId) ?? fallback;
}

export function pairOf(root: Root, slots: readonly Slot[], queries: readonly Query[]): Pair | undefined {
  // A condition may match many records, and an id beside it is a value to set.
  if (slots.some(({ field }) => /^(?:where|filter)$/.test(field.name) && !field.type.leaf)) return undefined;
  const record = recordOf(root);
  for (const noun of CHANGES.test(snakeCase(root.name)) ? subjectsOf(root, slots, record) : []) {
    const key = keyIn(slots, noun);
    const reader = key && readerOf(noun, record, queries);
    const id = reader && labelsOf(reader.rows.type).id;
    if (key && reader && id) return { key, reader, id };
  }
  return undefined;
}

/** An object is found only if reading it and writing it back would lose nothing and add nothing. */
function placeAt([name = '', ...rest]: readonly string[], slot: Slot, record: Type): Place | undefined {
  const held = fieldOf(record, name);
  if (held && rest.length) {
    const inner = held.isList ? undefined : placeAt(rest, slot, held.type);
    return inner && { field: `${name}.${inner.field}`, paths: inner.paths.map((path) => `${name}.${path}`) };
  }
  if (!held || held.isList !== slot.field.isList) return undefined;
  const keys = slot.field.type.fields.map((field) => field.name);
  if (!keys.length) return held.type.leaf && { field: name, paths: [name] };
  const leaves = leavesOf(held.type).map((field) => field.name);
  // A page's own query may be sent whole, with no choice of fields.
  const isAlike = keys.every((key) => leaves.includes(key)) && (!held.seen || held.type.fields.length === keys.length);
  return isAlike ? { field: name, paths: keys.map((key) => `${name}.${key}`) } : undefined;
}

/** Where the record has what a parameter sets. */
export function placeOf(slot: Slot, record: Type): Place | undefined {
  const names = slot.path.filter((part) => part !== 0 && part !== 'set').map(String);
  // Only the outermost objects are wrappers: `input.address.name` is not the record's name.
  const start = Math.min(names.length - 1, Math.max(1, names.findLastIndex((name) => WRAPPER.test(name)) + 1));
  const relation = start === names.length - 1 ? relationOf(slot, record) : undefined;
  const byId = relation && fieldOf(relation.type, 'id') && `${relation.name}.id`;
  return placeAt(names.slice(start), slot, record) ?? (byId ? { field: byId, paths: [byId] } : undefined);
}
