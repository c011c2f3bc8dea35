// Where a result holds its rows or its record, and which fields those offer.
import { isSecretName } from '@sitebridge/policy';
import { idField, nameField, type Column } from '../columns';
import type { Shape } from '../model';
import { snakeCase } from '../names';
import { pagingField } from '../paging-names';
import { fieldOf, holdsErrors, nounOf, type Field, type Type } from './graph';

const FIELDS = 120;
const RELATED_FIELDS = 4;
const WRAPPERS = 4;
const ROWS = /^(?:nodes|items|edges|results|data|records|rows|list|entries|hits|docs|content|returning|collection)$/;
const ABOUT_PAGES = /^(?:page_info|pagination|paginator_info|paging|meta|metadata|page_meta)$/;
const TELLING = /^(?:code|sku|state|status|email|amount|currency_code|quantity|value)$/;

export interface Rows {
  /** From the root field, which comes first. */
  readonly path: readonly string[];
  readonly type: Type;
  readonly isList: boolean;
  /** Paths from the root field too, to what is said of the list. */
  readonly about: Readonly<Partial<Record<'next' | 'more' | 'total', readonly string[]>>>;
}

export function leavesOf({ fields }: Type): Field[] {
  return fields.filter(({ name, type }) => type.leaf && !isSecretName(name));
}

/** The id and the name. */
export function labelsOf(type: Type): { id?: string; name?: string } {
  const names = leavesOf(type).flatMap(({ name, isList }) => (isList ? [] : name));
  // A person's title is "Dr".
  const naming = names.some((name) => /^(?:first|last)_?name$/i.test(name))
    ? names.filter((name) => name !== 'title')
    : names;
  return { id: idField(names, nounOf(type.name)), name: nameField(naming, nounOf(type.name)) };
}

function aboutPages({ fields }: Type, path: readonly string[], depth = 0): Rows['about'] {
  const parts = fields.map(({ name, type }): Rows['about'] => {
    const role = pagingField(name);
    if (type.leaf) return role ? { [role]: [...path, name] } : {};
    return depth < 2 && ABOUT_PAGES.test(snakeCase(name)) ? aboutPages(type, [...path, name], depth + 1) : {};
  });
  return parts.reduce((all, part) => ({ ...part, ...all }), {});
}

function listIn(type: Type): Field | undefined {
  const lists = type.fields.filter((field) => field.isList && !field.type.leaf && !holdsErrors(field));
  const named = lists.filter(({ name }) => ROWS.test(name));
  const counted = lists.length === 1 && Object.keys(aboutPages(type, [])).length > 0;
  return named.find(({ name }) => name !== 'edges') ?? named[0] ?? (counted ? lists[0] : undefined);
}

/** A type with an id is a record. One without may only wrap a list, or a record, as a mutation's payload does. */
export function rowsOf(field: Field, above: readonly string[] = [], about: Rows['about'] = {}): Rows {
  const { name, type, isList } = field;
  const path = [...above, name];
  const node = name === 'edges' && fieldOf(type, 'node');
  if (node) return { path: [...path, node.name], type: node.type, isList, about };
  const own = { path, type, isList, about };
  if (isList || fieldOf(type, 'id') || above.length >= WRAPPERS) return own;
  const list = listIn(type);
  if (list) return rowsOf(list, path, aboutPages(type, path));
  const held = type.fields.filter((inner) => !holdsErrors(inner) && !/^(?:clientMutationId|query)$/.test(inner.name));
  const [only, rival] = held;
  return only && !rival && !only.type.leaf && !isSecretName(only.name) ? rowsOf(only, path) : own;
}

function shapeOf({ name, type, isList, required, seen }: Field): Shape {
  if (seen) return seen;
  const isDate = /date|time/i.test(type.name) || /_at$/.test(snakeCase(name));
  const format = type.name === 'ID' ? 'id' : isDate ? 'date' : undefined;
  return { type: isList ? 'array' : (type.leaf ?? 'object'), optional: !required, format };
}

function related({ name, type, isList, seen }: Field): Column[] {
  const labels = Object.values(labelsOf(type));
  // A value such as an address or a sum of money has no id, and all of it counts. So does all that a page asked for.
  const wanted = (leaf: Field): boolean => !labels[0] || !!seen || TELLING.test(snakeCase(leaf.name));
  const leaves = leavesOf(type);
  const chosen = new Set([...leaves.filter((leaf) => labels.includes(leaf.name)), ...leaves.filter(wanted)]);
  return [...chosen].slice(0, labels[0] && !seen ? RELATED_FIELDS : 3 * RELATED_FIELDS).map((leaf) => ({
    path: `${name}.${leaf.name}`,
    shape: isList ? { type: 'array' } : shapeOf(leaf),
  }));
}

/** A record's scalars, then a few of each thing that it relates to. A connection is left out: it wants a size. */
export function columnsIn(type: Type): Column[] {
  const others = type.fields.filter(
    (field) => !field.type.leaf && !isSecretName(field.name) && rowsOf(field).path.length === 1,
  );
  const own = leavesOf(type).map((leaf) => ({ path: leaf.name, shape: shapeOf(leaf) }));
  return [...own, ...others.slice(0, FIELDS).flatMap(related)].slice(0, FIELDS);
}
