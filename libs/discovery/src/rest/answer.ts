// Finds the rows or the record inside whatever an API wraps them in.
import { columnsOf, idField, nameField, type Column } from '../columns';
import type { Shape } from '../model';
import { singular, snakeCase } from '../names';

export interface Answer {
  readonly isList: boolean;
  /** Empty for the whole. */
  readonly at: string;
  /** One row, or the record. */
  readonly row?: Shape;
  readonly columns: readonly Column[];
}

type Place = Omit<Answer, 'columns'>;

const DEPTH = 3;
const WRAPPER =
  /^(?:data|items?|results?|rows|records?|content|value|entries|hits|list|docs|objects|elements|values|embedded|hydra_member|member|payload|response|d)$/;
const ASIDE = /^(?:errors?|warnings|messages|links|included|meta|facets|sort|columns|filters)$/;

/** The fields that hold lists of records. */
export function listsIn(shape: Shape | undefined): [string, Shape][] {
  return Object.entries(shape?.fields ?? {}).filter(
    ([key, { items }]) => items?.type === 'object' && !key.includes('.') && !ASIDE.test(snakeCase(key)),
  );
}

function locate(shape: Shape, at: readonly string[], noun: string, namesOne: boolean): Place {
  if (shape.type === 'array') return { isList: true, at: at.join('.'), row: shape.items };
  const whole = { isList: false, at: at.join('.'), row: shape };
  const keys = Object.keys(shape.fields ?? {});
  // What has an id or a name of its own is a record, whatever lists it holds.
  if (at.length === DEPTH || idField(keys, noun) || nameField(keys, noun)) return whole;
  const inner = Object.entries(shape.fields ?? {}).filter(
    ([key, { type }]) => (type === 'array' || type === 'object') && !key.includes('.'),
  );
  const isNoun = (key: string): boolean => singular(snakeCase(key)) === singular(noun);
  const lists = listsIn(shape);
  const isAlone = keys.length === 1 || (!namesOne && singular(noun) !== noun && noun !== 'settings');
  const [key, found] =
    inner.find(([name]) => isNoun(name)) ??
    inner.find(([name]) => WRAPPER.test(snakeCase(name))) ??
    (lists.length === 1 && isAlone ? lists[0] : undefined) ??
    [];
  return key !== undefined && found ? locate(found, [...at, key], noun, namesOne) : whole;
}

/** `namesOne`: the address ends in a record's id. */
export function answerOf(response: Shape | undefined, noun: string, namesOne: boolean): Answer {
  const place = response ? locate(response, [], noun, namesOne) : { isList: false, at: '' };
  return { ...place, columns: columnsOf(place.row) };
}

/** A name that meets a list is looked up in its items, and gives a list. */
export function shapeAt(shape: Shape | undefined, path: string): Shape | undefined {
  if (!shape || !path) return shape;
  if (shape.items) {
    const items = shapeAt(shape.items, path);
    return items && { type: 'array', items };
  }
  const { fields = {} } = shape;
  const [key = '', ...rest] = Object.hasOwn(fields, path) ? [path] : path.split('.');
  return Object.hasOwn(fields, key) ? shapeAt(fields[key], rest.join('.')) : undefined;
}
