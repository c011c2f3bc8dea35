// Everything that a request carries, as one flat list.
import { isSecretName } from '@sitebridge/policy';
import type { Operation, Shape, Shapes } from '../model';
import { paramName, singular, snakeCase } from '../names';
import { nounOf, type Route } from './route';

export interface Input {
  readonly part: 'path' | 'query' | 'headers' | 'body';
  /** Where it stands in that part. None for a body that is not an object. */
  readonly keys: readonly string[];
  /** The same with dots for a form's brackets, and without the body's wrapper. */
  readonly path: string;
  /** Its parameter's name. */
  readonly name: string;
  readonly shape: Shape;
  /** A specification requires it, or every sample had it. */
  readonly always: boolean;
}

const DEPTH = 3;
const WRAPPER = /^(?:data|input|payload|attributes|params|model|record|item|fields|values)$/;
/** Keys that a template would take for its own holes. */
const RESERVED = /^(?:\$(?:param|token|record)|__proto__)$/;
/** `sort` and the like are options of every read. A site's own keep out of their way. */
const RUN_OPTION = /^(?:fields|where|sort|sum|count|limit)$/;

export function isFixed({ shape }: Input): boolean {
  return shape.token !== undefined || shape.constant !== undefined;
}

/** What a call can never give. */
export function barred({ shape, name, path, part }: Input): string | undefined {
  if (shape.token) return undefined;
  if ((shape.items ?? shape).format === 'file') return 'a file';
  if (part === 'headers') return shape.constant === undefined ? `the header ${path}` : undefined;
  return [name, ...path.split('.')].some(isSecretName) ? 'a secret' : undefined;
}

function leaves(part: Input['part'], shapes: Shapes, above: readonly string[] = [], always = true): Input[] {
  return Object.entries(shapes).flatMap(([key, shape]) => {
    if (RESERVED.test(key) || shape.readOnly) return [];
    const [keys, needed] = [[...above, key], always && !shape.optional];
    if (part === 'body' && keys.length < DEPTH && Object.keys(shape.fields ?? {}).length)
      return leaves(part, shape.fields ?? {}, keys, needed);
    const path = keys.join('.').replace(/\[\]$/, '').replaceAll('[', '.').replaceAll(']', '');
    return { part, keys, path, name: path, shape, always: needed };
  });
}

/** Rails and others put a record's fields under its noun: `{user: {…}}` or `user[name]`. */
function unwrapped(inputs: readonly Input[], noun: string): Input[] {
  const [wrapper, rival] = new Set(
    inputs.filter((input) => !isFixed(input) && input.path.includes('.')).map(({ path }) => path.split('.')[0] ?? ''),
  );
  const said = snakeCase(wrapper ?? '');
  if (rival !== undefined || !(WRAPPER.test(said) || singular(said) === singular(noun))) return [...inputs];
  return inputs.map((input) =>
    input.path.startsWith(`${wrapper}.`) ? { ...input, path: input.path.slice(`${wrapper}.`.length) } : input,
  );
}

function bodyInputs({ body, method }: Operation, noun: string): Input[] {
  if (!body || body.type === 'null' || method === 'GET') return [];
  if (body.fields) return unwrapped(leaves('body', body.fields), noun);
  return [{ part: 'body', keys: [], path: 'body', name: 'body', shape: body, always: !body.optional }];
}

export function inputsOf(operation: Operation, route: Route): Input[] {
  const holes = [...new Set(route.holes)].map((name): Input => ({
    ...{ part: 'path', keys: [name], path: name, name, always: true },
    shape: { ...(operation.path[name] ?? { type: 'string' }), constant: undefined, token: undefined },
  }));
  const taken = new Set(route.holes);
  const named = (input: Input): Input => {
    const plain = paramName(input.path);
    // The body repeats the id that the address has.
    if (input.part === 'body' && route.holes.includes(plain) && /(?:^|_)(?:id|pk|uuid)$/.test(snakeCase(plain)))
      return { ...input, name: plain, shape: { ...input.shape, constant: undefined } };
    let name = input.part === 'query' && RUN_OPTION.test(plain) ? `site_${plain}` : plain;
    while (taken.has(name)) name = `${input.part === 'body' ? 'new' : 'query'}_${name}`;
    return (taken.add(name), { ...input, name });
  };
  const given = [...bodyInputs(operation, nounOf(route)), ...leaves('query', operation.query)];
  return [...holes, ...given.map(named), ...leaves('headers', operation.headers)];
}
