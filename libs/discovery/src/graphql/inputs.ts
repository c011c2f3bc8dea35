// Arguments, flattened into parameters, and the template that puts them back.
import { clip, isSecretName } from '@sitebridge/policy';
import { LIMITS, RunOptions, type Json, type Param } from '@sitebridge/protocol';
import { distinct, paramName, snakeCase } from '../names';
import { pagingParam } from '../paging-names';
import { fieldOf, type Field, type Root } from './graph';

const PARAMS = 100;
const DEPTH = 3;
const OPTIONS = 30;
const DESCRIPTION_CHARS = 100;
const WRAPPER =
  /^(?:input|data|options|params|args|pagination|paging|page|set|pk_columns|object|attributes|(?:\w+_)?patch)$/;
const NOT_OFFERED = /^(?:clientMutationId|_(?:inc|append|prepend|delete_\w+))$/;

/** The place of one parameter in the variables. */
export interface Slot {
  readonly name: string;
  /** A 0 stands for the only item of a list. */
  readonly path: readonly (string | 0)[];
  readonly field: Field;
  readonly required: boolean;
}

function isAlwaysSent({ required, seen }: Field): boolean {
  return required || (!!seen && !seen.optional && seen.type !== 'null');
}

/** No tool can fill it: it is a secret or a file, or must hold one. */
function isBarred({ name, type, seen }: Field, depth = 0): boolean {
  if (seen?.token || pagingParam(name) === 'cursor') return false;
  if (isSecretName(name) || /^(?:Upload|File)$/.test(type.name)) return true;
  const barred = depth < 2 ? type.fields.filter((inner) => isBarred(inner, depth + 1)) : [];
  return barred.some(isAlwaysSent) || (barred.length > 0 && barred.length === type.fields.length);
}

/** The argument that keeps a query or mutation from being offered. */
export function barredArgument({ args }: Root): string | undefined {
  return args.find((arg) => isAlwaysSent(arg) && isBarred(arg))?.name;
}

/** The list of inputs of a mutation that takes nothing else of note. */
export function bulkArgument({ writes, args }: Root): Field | undefined {
  const [only, rival] = args.filter(({ type, required }) => type.fields.length && (required || args.length === 1));
  return writes && only?.isList && !rival && !args.some((arg) => arg !== only && arg.required) ? only : undefined;
}

function isUnique({ name, type }: Field): boolean {
  return name === 'where' && /Unique/.test(type.name);
}

function opens(root: Root, field: Field, depth: number): boolean {
  if (!field.type.fields.length || depth >= DEPTH) return false;
  if (field.isList) return field === bulkArgument(root);
  if (WRAPPER.test(snakeCase(field.name)) || isUnique(field)) return true;
  // Left empty, a flattened condition would match every record.
  if (field.name === 'where') return false;
  if (root.observed && root.writes) return true;
  const isSole = !depth && root.args.every((arg) => arg === field || !arg.type.fields.length);
  return isSole && (root.writes || field.type.fields.every(({ type }) => type.leaf));
}

function flattened(root: Root, fields: readonly Field[], above: Slot['path'], needed: boolean): Slot[] {
  return fields.flatMap((field): Slot[] => {
    const [path, required] = [[...above, field.name], needed && field.required];
    if (isBarred(field) || (NOT_OFFERED.test(field.name) && !required)) return [];
    const set = /FieldUpdateOperations/.test(field.type.name) && fieldOf(field.type, 'set');
    if (set) return [{ name: field.name, path: [...path, 'set'], field: set, required }];
    if (!opens(root, field, above.length)) return [{ name: field.name, path, field, required }];
    const inner = isUnique(field) ? field.type.fields.filter(({ type }) => type.leaf) : field.type.fields;
    // Relay's and Shopify's payloads often hang on one input that is optional only in name.
    return flattened(
      root,
      inner,
      field.isList ? [...path, 0] : path,
      required || (!above.length && fields.length === 1),
    );
  });
}

export function slotsOf(root: Root): Slot[] {
  const all = flattened(root, root.args, [], true);
  const taken = new Set<string>();
  const named = (slot: Slot): string => {
    const owner = slot.path.filter((part) => part !== 0).at(-2);
    // `where` and `sort` mean the same in every tool that reads.
    if (!root.writes && slot.name in RunOptions.shape && !pagingParam(slot.name)) return `site_${slot.name}`;
    return taken.has(slot.name) && owner ? `${owner}_${slot.name}` : slot.name;
  };
  // Where Prisma and Hasura have two ids, the one that says which record keeps the plain name.
  const locates = ({ name, path }: Slot): number =>
    path.length === 1 || path[0] === 'pk_columns' ? 1 : path[0] !== 'where' ? 0 : name === 'id' ? 1 : -1;
  return all
    .filter((slot, index) => slot.required || index < PARAMS)
    .sort((a, b) => locates(b) - locates(a))
    .map((slot) => ({ ...slot, name: distinct(paramName(named(slot)), taken) }));
}

function keysText({ type }: Field): string {
  const keys = type.fields.filter((field) => !isBarred(field));
  const [first] = keys;
  const operators = first?.type.fields.slice(0, 4).map(({ name }) => name);
  const isAlike = keys.filter((key) => key.type.fields[0]?.name === operators?.[0]).length > keys.length / 2;
  const names = clip(keys.map(({ name, required }) => (required ? `${name}!` : name)).join(', '), DESCRIPTION_CHARS);
  return operators?.length && isAlike ? `{${names}}, each {${operators.join(', ')}…}` : `{${names}}`;
}

export function brief(description = ''): string | undefined {
  const [sentence = ''] = description
    .slice(0, LIMITS.targetChars)
    .replace(/\s+/g, ' ')
    .trim()
    .split(/(?<=\.) /);
  return clip(sentence, DESCRIPTION_CHARS) || undefined;
}

export function paramOf({ name, field, required }: Slot): Param {
  const { leaf = 'object', options, fields } = field.type;
  const isLong = options && options.length > OPTIONS;
  // A custom scalar's name is often all that tells its format or unit.
  const scalar = /^(?:|ID|String|Int|Float|Boolean)$/.test(field.type.name) || options ? undefined : field.type.name;
  const description = fields.length
    ? keysText(field)
    : isLong
      ? `${field.type.name}, such as ${options.slice(0, 3).join(', ')}`
      : [scalar, brief(field.description)].filter(Boolean).join(': ');
  return {
    name,
    ...(field.isList ? { type: 'array', items: leaf } : { type: leaf }),
    ...(required && { required }),
    ...(description && { description: clip(description, LIMITS.targetChars) }),
    ...(options && !isLong && { options: [...options] }),
  };
}

/** A token, or a constant of the page's program. */
export function fixedValue({ field: { seen } }: Slot): Json | undefined {
  return seen?.token ? { $token: seen.token } : seen?.constant;
}

/** Without the constant that the page sent. */
export function unfixed(slot: Slot): Slot {
  const { seen } = slot.field;
  return seen ? { ...slot, field: { ...slot.field, seen: { ...seen, constant: undefined } } } : slot;
}

/** A call must give it. */
export function isNeeded(slot: Slot): boolean {
  return slot.required && fixedValue(slot) === undefined;
}

export function variablesOf(slots: readonly Slot[], depth = 0): Json {
  const here = slots.find(({ path }) => path.length === depth);
  if (here) return fixedValue(here) === undefined ? { $param: here.name } : (fixedValue(here) ?? null);
  const keys = [...new Set(slots.map(({ path }) => path[depth] ?? ''))];
  const under = (key: string | 0): Json =>
    variablesOf(
      slots.filter(({ path }) => path[depth] === key),
      depth + 1,
    );
  return keys[0] === 0 ? [under(0)] : Object.fromEntries(keys.map((key) => [key, under(key)]));
}
