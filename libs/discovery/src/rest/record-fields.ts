// Matches what a write sends with what its record holds.
import { idField, nameField } from '../columns';
import type { Shape } from '../model';
import { plural, snakeCase } from '../names';
import { shapeAt } from './answer';
import type { Input } from './inputs';

function kindOf({ type }: Shape): string {
  return type === 'array' || type === 'object' || type === 'null' ? type : 'plain';
}

function fits(sent: Shape, held: Shape | undefined): boolean {
  if (!held) return false;
  const kinds = [kindOf(sent), kindOf(held)];
  if (kinds.includes('null')) return true;
  return kinds[0] === kinds[1] && (!sent.items || !held.items || fits(sent.items, held.items));
}

/** The path in the record that holds what an input sends: `group.id` for `group_id`, `labels.id` for `labelIds`. */
export function fieldFor({ path, shape }: Input, record: Shape): string | undefined {
  const keyFor = (name: string): string | undefined =>
    Object.keys(record.fields ?? {}).find((key) => snakeCase(key) === name);
  const said = snakeCase(path);
  const [, stem, many] = /^(.+)_id(s?)$/.exec(said) ?? [];
  const owner = stem ? (keyFor(many ? plural(stem) : stem) ?? keyFor(stem)) : keyFor(said);
  const held = owner === undefined ? undefined : shapeAt(record, owner);
  const [sent, related] = [shape.items ?? shape, held?.items ?? held];
  const id = idField(Object.keys(related?.fields ?? {}));
  // Without `_id` in its name, a text may as well be the other record's name.
  const sendsId = stem !== undefined || sent.type === 'integer' || sent.format === 'id';
  // An object that was null in every sample could not be sent in place of its id.
  const isId = related?.type === 'integer' || related?.format === 'id';
  const candidates = [path, keyFor(said), id && sendsId && `${owner}.${id}`, isId && owner, `${path}.raw`];
  return candidates.find((field): field is string => !!field && fits(shape, shapeAt(record, field)));
}

/** A guess for `assignees: ["ann"]`: good enough to show and to check a change by, but not to send. */
export function nameFieldFor({ path, shape }: Input, record: Shape): string | undefined {
  const held = shapeAt(record, path);
  const name = nameField(Object.keys((held?.items ?? held)?.fields ?? {}));
  const isText = (shape.items ?? shape).type === 'string';
  return name && isText && fits(shape, shapeAt(record, `${path}.${name}`)) ? `${path}.${name}` : undefined;
}

/** The paths that the record has and the write does not send. */
export function unsent(record: Shape, sent: Shape | undefined, above = ''): string[] {
  return Object.entries(record.fields ?? {}).flatMap(([key, held]) => {
    const own = shapeAt(sent, key);
    if (!own || own.readOnly) return above + key;
    return own.fields ? unsent(held, own, `${above}${key}.`) : [];
  });
}
