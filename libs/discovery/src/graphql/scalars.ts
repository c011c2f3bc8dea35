import type { Type } from './graph';

/** A schema does not say how its own scalars are written, so this goes by their names. */
const KINDS: readonly (readonly [RegExp, Type['leaf']])[] = [
  [/^(?:(?:big|small|safe|unsigned|positive|non_?negative)?_?int(?:eger)?\d*|long|short)$/i, 'integer'],
  [/^(?:(?:positive|non_?negative)?float\d*|double|numeric|money)$/i, 'number'],
  [/^bool(?:ean)?$/i, 'boolean'],
  [/^(?:jsonb?|json_?object|object|map|generic_?scalar)$/i, 'object'],
  [/^(?:id|string|uuid)$/i, 'string'],
];

export function scalarKind(name: string): Type['leaf'] {
  return KINDS.find(([pattern]) => pattern.test(name))?.[1];
}
