// Turns inputs into a request's template and a tool's parameters.
import { clip } from '@sitebridge/policy';
import { LIMITS, type Param, type RequestTemplate, type Template } from '@sitebridge/protocol';
import type { Operation, Shape } from '../model';
import { isFixed, type Input } from './inputs';

const DESCRIPTION_CHARS = 120;

/** An input, or something else to put in its place. */
export type Slot = Pick<Input, 'part' | 'keys'> & ({ readonly fill: Template } | Pick<Input, 'name' | 'shape'>);

function fillOf(slot: Slot): Template {
  if ('fill' in slot) return slot.fill;
  const { token, constant } = slot.shape;
  return token ? { $token: token } : constant === undefined ? { $param: slot.name } : constant;
}

function nested(slots: readonly Slot[], depth = 0): Template {
  const whole = slots.find(({ keys }) => keys.length === depth);
  if (whole) return fillOf(whole);
  const groups = new Map<string, Slot[]>();
  for (const slot of slots) groups.set(slot.keys[depth] ?? '', [...(groups.get(slot.keys[depth] ?? '') ?? []), slot]);
  return Object.fromEntries([...groups].map(([key, inner]) => [key, nested(inner, depth + 1)]));
}

export function requestOf({ method, url, encoding, body }: Operation, slots: readonly Slot[]): RequestTemplate {
  const parts = (['query', 'headers', 'body'] as const).flatMap((part) => {
    const own = slots.filter((slot) => slot.part === part);
    return own.length || (part === 'body' && body?.fields && method !== 'GET') ? [[part, nested(own)] as const] : [];
  });
  return { method, url, ...Object.fromEntries(parts), ...(encoding && encoding !== 'json' && { encoding }) };
}

function typeOf({ type }: Shape): Param['type'] {
  return type === 'null' ? 'string' : type;
}

export function paramOf({ name, shape }: Pick<Input, 'name' | 'shape'>, required: boolean): Param {
  const { options = [], fields = {} } = shape.items ?? shape;
  const items = shape.items && shape.items.type !== 'null' ? typeOf(shape.items) : undefined;
  const keys = Object.keys(fields).filter((key) => !fields[key]?.readOnly);
  const description = clip(keys.length ? `{${keys.join(', ')}}` : (shape.description ?? ''), DESCRIPTION_CHARS);
  const fits = options.length <= LIMITS.toolOptions && options.every(({ length }) => length <= LIMITS.targetChars);
  return {
    name,
    type: typeOf(shape),
    ...(items && items !== 'array' && { items }),
    ...(required && { required }),
    ...(description && { description }),
    ...(options.length > 0 && fits && { options: [...options] }),
  };
}

/** Inputs of one name share a parameter, which the first of them describes. */
export function paramsOf(inputs: readonly Input[], isRequired: (input: Input) => boolean): Param[] {
  return inputs
    .filter((input) => !isFixed(input))
    .filter((input, index, all) => all.findIndex(({ name }) => name === input.name) === index)
    .map((input) => paramOf(input, input.part === 'path' || isRequired(input)));
}
