// From JSON to its shape, and from several shapes to one that fits them all.
import { isOpaque, words } from '@sitebridge/policy';
import { LIMITS } from '@sitebridge/protocol';
import { looksLikeId } from '../addresses';
import type { Shape, Shapes } from '../model';

const DEPTH = 8;
/** Of one shape, however wide and deep its data is. */
const NODES = 3_000;
/** The items of a list that are looked at, spread over its length. */
const SAMPLES = 200;
const LONG_CHARS = 200;
/** So many keys whose values are all objects of one kind make an index, not a record. */
const INDEX_KEYS = 8;
const DATE = /^\d{4}-\d\d-\d\d(?:$|[T ]\d\d:\d\d)/;
const FIELD_NAME = /^[\p{L}_$@][\p{L}\d_$:.[\]-]{0,59}$/u;
const HOST_NAME = /\.(?:com|org|net|io|pdf|png|jpe?g|txt|csv|docx?|md)$/;
/** In `{user: {type: "user"}}` the key is the program's. */
const KIND = /type|kind|object|role|class|model/i;
const UNKNOWN: Shape = { type: 'null' };

/** Says of a key that it is data, though it looks like a field's name. */
export type KeyTest = (key: string) => boolean;

export function isIdName(name: string): boolean {
  return /(?:^| )(?:id|uuid|guid|pk)s?$/.test(words(name).trim());
}

/** `address_1` and `sha256` look like ids in an address, but are usual as names. */
export function isFieldName(key: string): boolean {
  const isId = looksLikeId(key) && !/^[a-z]{2,}_?\d{1,3}$/.test(key);
  return FIELD_NAME.test(key) && key !== '__proto__' && !isId && !isOpaque(key) && !HOST_NAME.test(key);
}

function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether an object's keys are data, as in `{"alice": {…}, "bob": {…}}`. */
function isIndex(entries: readonly (readonly [string, unknown])[], named: number): boolean {
  if (entries.length > LIMITS.toolFields || named * 2 <= entries.length) return entries.length > 0;
  const records = entries.map(([, value]) => value).filter(isRecord);
  if (records.length < entries.length) return false;
  const namesItself = ([key]: readonly [string, unknown], index: number): boolean =>
    Object.entries(records[index] ?? {}).some(([name, value]) => value === key && !KIND.test(name));
  if (entries.every(namesItself)) return true;
  const kinds = new Set(records.map((record) => Object.keys(record).sort().join()));
  return (
    kinds.size === 1 &&
    (entries.length >= INDEX_KEYS || (entries.length > 1 && entries.every(([key]) => /^\p{Lu}/u.test(key))))
  );
}

function formatOf(value: string | number, name: string): Pick<Shape, 'format'> {
  if (isIdName(name)) return { format: 'id' };
  if (typeof value === 'number') return {};
  if (DATE.test(value)) return { format: 'date' };
  if (/^https?:\/\/\S+$/.test(value)) return { format: 'url' };
  return value.length > LONG_CHARS || value.includes('\n') ? { format: 'long' } : {};
}

export function sampleOf<Item>(items: readonly Item[]): readonly Item[] {
  const stride = Math.ceil(items.length / SAMPLES);
  return stride > 1 ? items.filter((_item, index) => index % stride === 0) : items;
}

/** One shape for all the values that stand in one place. */
function shapeOfAll(
  values: readonly unknown[],
  name: string,
  depth: number,
  walk: { room: number; isData: KeyTest },
): Shape {
  walk.room--;
  const [lists, records] = [values.filter((value) => Array.isArray(value)), values.filter(isRecord)];
  const goesOn = depth < DEPTH && walk.room > 0;
  if (lists.length) {
    const items = goesOn ? sampleOf<unknown>(lists.flatMap(sampleOf)) : [];
    return { type: 'array', ...(items.length ? { items: shapeOfAll(items, name, depth + 1, walk) } : {}) };
  }
  if (!records.length)
    return values.reduce<Shape>((shape, value) => mergeShapes(shape, shapeOfScalar(value, name)), UNKNOWN);
  const fields = new Map<string, unknown[]>();
  for (const record of records) {
    const entries = Object.entries(record);
    const named = entries.slice(0, LIMITS.toolFields).filter(([key]) => isFieldName(key) && !walk.isData(key));
    if (!goesOn || isIndex(entries, named.length)) return { type: 'object' };
    for (const [key, value] of named) (fields.get(key) ?? fields.set(key, []).get(key))?.push(value);
  }
  const shapes = [...fields].slice(0, LIMITS.toolFields).map(([key, found]): [string, Shape] => {
    const shape = shapeOfAll(found, key, depth + 1, walk);
    return [key, found.length < records.length ? { ...shape, optional: true } : shape];
  });
  return { type: 'object', fields: Object.fromEntries(shapes) };
}

function shapeOfScalar(value: unknown, name: string): Shape {
  if (typeof value === 'string') return { type: 'string', ...formatOf(value, name) };
  if (typeof value === 'number')
    return { type: Number.isInteger(value) ? 'integer' : 'number', ...formatOf(value, name) };
  return typeof value === 'boolean' ? { type: 'boolean' } : UNKNOWN;
}

/** An object whose keys are data has no `fields`. `name` is the key that the data stands under. */
export function shapeOfData(data: unknown, isData: KeyTest = () => false, name = ''): Shape {
  const verdicts = new Map<string, boolean>();
  const once: KeyTest = (key) => verdicts.get(key) ?? Boolean(verdicts.set(key, isData(key)).get(key));
  return shapeOfAll([data], name, 0, { room: NODES, isData: once });
}

export function mergeFields(a: Shapes, b: Shapes): Shapes {
  const keys = [...new Set([...Object.keys(a), ...Object.keys(b)])].slice(0, LIMITS.toolFields);
  return Object.fromEntries(
    keys.map((key) => {
      const [left, right] = [a, b].map((fields) => (Object.hasOwn(fields, key) ? fields[key] : undefined));
      return [key, left && right ? mergeShapes(left, right) : { ...UNKNOWN, ...left, ...right, optional: true }];
    }),
  );
}

const WIDTH: readonly Shape['type'][] = ['null', 'boolean', 'integer', 'number', 'string', 'object', 'array'];

/** A constant stays one only while every sample has it. Of two numbers, such as two pages, the lower stays. */
function constantOf({ constant: a }: Shape, { constant: b }: Shape): Shape['constant'] {
  if (a === b) return a;
  return typeof a === 'number' && typeof b === 'number' ? Math.min(a, b) : undefined;
}

export function mergeShapes(a: Shape, b: Shape): Shape {
  const [narrow, wide] = WIDTH.indexOf(a.type) <= WIDTH.indexOf(b.type) ? [a, b] : [b, a];
  const formats = [a, b].filter(({ type }) => type !== 'null').map(({ format }) => format);
  const merged: Shape = {
    type: wide.type,
    format: formats.includes('long')
      ? 'long'
      : formats.every((format) => format === formats[0])
        ? formats[0]
        : undefined,
    items:
      a.items && b.items ? mergeShapes(a.items, b.items) : wide.type === 'array' ? (a.items ?? b.items) : undefined,
    fields: narrow.type !== wide.type ? wide.fields : a.fields && b.fields && mergeFields(a.fields, b.fields),
    optional: a.optional ?? b.optional,
    constant: constantOf(a, b),
    token: b.token ?? a.token,
  };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== undefined)) as unknown as Shape;
}
