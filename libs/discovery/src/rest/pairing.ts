// Finds the read that gives the record which a write changes.
import type { FetchStep } from '@sitebridge/protocol';
import { idField } from '../columns';
import type { Shape } from '../model';
import { singular, snakeCase } from '../names';
import { shapeAt } from './answer';
import { bareRead, type Endpoint } from './endpoint';
import { parentOf } from './route';

/** The GETs at each place. */
export type Reads = ReadonlyMap<string, readonly Endpoint[]>;

export interface Pair {
  readonly read: FetchStep;
  readonly record: Shape;
  /** The parameter that says which record, if the address does not or the read is a list; and its path in a row. */
  readonly key?: { readonly name: string; readonly field: string };
}

export const VERSION = /^(?:(?:lock_|row_|resource_)?version|v|rev|revision|e_?tag|concurrency_stamp)$/;
const MIRRORED = 0.8;

function keysOf(shape: Shape | undefined): string[] {
  return Object.keys(shape?.fields ?? {});
}

/** The field of a list's rows that stands in a hole of this name. */
export function keyField({ answer, noun, operation }: Endpoint, hole: string): string | undefined {
  const keys = keysOf(answer.row);
  const said = snakeCase(hole).replace(`${singular(noun)}_`, '');
  // Traffic calls every hole `id`. Where rows also have a number, the address may hold either.
  if (operation.source === 'traffic' && keys.some((key) => /^(?:number|iid)$/.test(key))) return undefined;
  const same = keys.find((key) => [snakeCase(hole), said].includes(snakeCase(key)));
  return same ?? (/^(?:id|pk)$/.test(said) ? idField(keys, noun) : undefined);
}

function readsAt(
  reads: Reads,
  place: string,
  isList: boolean,
  holes: readonly string[],
): (Pair & { from: Endpoint })[] {
  return (reads.get(place) ?? []).flatMap((from) => {
    const { row: record } = from.answer;
    const read = from.answer.isList === isList && bareRead(from, holes);
    return read && record?.fields ? { read, record, from } : [];
  });
}

export function recordOf({ route, inputs, method, noun }: Endpoint, reads: Reads): Pair | undefined {
  const { holes } = route;
  const place = route.place.replace(/\/(?:update|edit|save)$/, '');
  const [same] = readsAt(reads, place, false, holes);
  if (same) return same;
  const inList = (at: string, name: string, names: readonly string[]): Pair | undefined => {
    const [list] = readsAt(reads, at, true, names);
    const field = list && keyField(list.from, name);
    return list && field ? { ...list, key: { name, field } } : undefined;
  };
  if (place.endsWith('/{}')) return inList(parentOf(place), holes.at(-1) ?? '', holes.slice(0, -1));
  // A POST to a collection creates, even with an id.
  if (method === 'POST' && place === route.place) return undefined;
  const given = inputs.filter(({ part }) => part === 'body' || part === 'query');
  const path = idField(
    given.map((input) => input.path),
    noun,
  );
  const id = given.find((input) => input.path === path);
  if (!id) return undefined;
  const [detail] = readsAt(reads, `${place}/{}`, false, [...holes, id.name]).filter(
    ({ from }) => keyField(from, from.route.key ?? '') === id.path,
  );
  return detail ? { ...detail, key: { name: id.name, field: id.path } } : inList(place, id.name, holes);
}

/** The write takes back all that a GET of its address gives, and that holds a list of records with ids. */
export function documentOf({ route, operation, method, noun }: Endpoint, reads: Reads): Pair | undefined {
  const [list] = readsAt(reads, route.place, true, route.holes);
  const { body, encoding = 'json', source } = operation;
  // Sending back one page of a list would delete the others.
  if (!list || list.read.paging || encoding !== 'json') return undefined;
  const [sent, given] = [keysOf(body), keysOf(list.from.operation.response)];
  const item = shapeAt(body, list.from.answer.at)?.items;
  const field = idField(keysOf(item), noun);
  const usual = keysOf(list.record).filter((key) => !list.record.fields?.[key]?.readOnly);
  const steady = source === 'traffic' ? usual.filter((key) => !list.record.fields?.[key]?.optional) : usual;
  const mirrors =
    given.every((key) => sent.includes(key)) &&
    sent.every((key) => given.includes(key) || body?.fields?.[key]?.optional) &&
    steady.filter((key) => shapeAt(item, key)).length >= steady.length * MIRRORED;
  // A specification describes a POST that creates many in just the same way.
  const replaces = method === 'PUT' || source === 'traffic' || sent.some((key) => VERSION.test(snakeCase(key)));
  if (!field || !usual.includes(field) || !mirrors || !replaces) return undefined;
  const record: Shape = { type: 'object', fields: { ...item?.fields, ...list.record.fields } };
  return { read: list.read, record, key: { name: route.holes.includes(field) ? `item_${field}` : field, field } };
}
