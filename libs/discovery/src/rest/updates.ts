// A write that is paired with its record changes the fields that a call names, and loses none of the others.
import { isSecretName } from '@sitebridge/policy';
import { LIMITS, type Param } from '@sitebridge/protocol';
import { paramName, snakeCase } from '../names';
import { shapeAt } from './answer';
import type { Endpoint } from './endpoint';
import { obstacleIn, type Plan } from './fetches';
import { barred, isFixed, type Input } from './inputs';
import { documentOf, recordOf, VERSION, type Pair, type Reads } from './pairing';
import { fieldFor, nameFieldFor, unsent } from './record-fields';
import { paramOf, paramsOf, requestOf } from './request';

interface Field extends Input {
  /** Its path in the record. */
  readonly field?: string;
  /** It had one value in every sample. That is no reason to give the value to other records. */
  readonly wasConstant?: boolean;
}

const RECORD = { $record: true };
/** Set by the site. */
const STAMP = /^(?:id|(?:created|updated|modified|inserted)(?:_(?:at|on|by|date))?|date_(?:created|modified))$/;

/** What a page's script adds for its own use, as `_editing` and `$$hashKey`. At the top of a body it may be a command. */
const SCRATCH = /^(?:_[a-z]|\$\$)/;

function isAsked(input: Input): boolean {
  return input.part === 'query' && !isFixed(input);
}

function fieldOf(input: Input, { record }: Pair): Field {
  const field = input.shape.token ? undefined : fieldFor(input, record);
  if (field === undefined) return input;
  const { constant, ...shape } = input.shape;
  const held = shape.type === 'null' ? shapeAt(record, field) : undefined;
  return { ...input, field, shape: held ?? shape, wasConstant: constant !== undefined };
}

function isScratch(input: Field, { operation }: Endpoint): boolean {
  const isSeenAsJson = operation.source === 'traffic' && (operation.encoding ?? 'json') === 'json';
  return (
    isSeenAsJson &&
    input.field === undefined &&
    !input.shape.token &&
    input.keys.length > 1 &&
    SCRATCH.test(input.keys.at(-1) ?? '')
  );
}

function fieldParam(input: Field, { record }: Pair, required: boolean): Param {
  const { name, field = nameFieldFor(input, record) } = input;
  return { ...paramOf(input, required), ...(field !== undefined && field !== name && { field }) };
}

/** The parameters that are no fields of the record: those of the address, and the key. */
function ownParams({ inputs }: Endpoint, { key, record }: Pair): Param[] {
  const own = inputs.filter((input) => input.part !== 'body' && !barred(input));
  const params = paramsOf(own, ({ always }) => always);
  if (!key) return params;
  const shape = shapeAt(record, key.field) ?? { type: 'string' };
  const param = { ...paramOf({ name: key.name, shape }, true), ...(key.field !== key.name && { field: key.field }) };
  return params.some(({ name }) => name === key.name)
    ? params.map((other) => (other.name === key.name ? param : other))
    : [...params, param];
}

function documentPlan(endpoint: Endpoint, pair: Pair): Plan {
  const own = ownParams(endpoint, pair);
  const fields = Object.entries(pair.record.fields ?? {})
    .filter(([name, { readOnly }]) => !readOnly && !isSecretName(name) && paramName(name) === name)
    .filter(([name]) => name !== pair.key?.field && !own.some((param) => param.name === name))
    .map(([name, shape]) => paramOf({ name, shape }, false));
  const around = endpoint.inputs.filter((input) => input.part !== 'body' && !barred(input));
  const write = requestOf(endpoint.operation, [...around, { part: 'body', keys: [], fill: RECORD }]);
  return {
    params: [...own, ...fields].slice(0, LIMITS.toolFields),
    step: { do: 'update', keys: pair.key ? [pair.key.name] : [], read: pair.read, write, sends: 'document' },
  };
}

/** The keys that the record stands under in the body. Undefined if the body is not just the record, named alike. */
function placeOfRecord({ operation }: Endpoint, fields: readonly Field[]): readonly string[] | undefined {
  const first = fields.find((input) => !isFixed(input));
  if (!first || (operation.encoding ?? 'json') !== 'json') return undefined;
  const place = first.keys.slice(0, first.keys.length - first.path.split('.').length);
  const isInside = ({ keys }: Input): boolean => place.every((key, index) => keys[index] === key);
  const isPlain = (input: Input): boolean => input.keys.join('.') === [...place, input.name].join('.');
  return fields.every((input) => (isFixed(input) ? !isInside(input) : isPlain(input))) ? place : undefined;
}

function recordPlan(endpoint: Endpoint, pair: Pair, fields: readonly Field[]): Plan | string {
  const { operation, method, inputs } = endpoint;
  const own = ownParams(endpoint, pair);
  const isPatch = method === 'PATCH';
  const asksMore = inputs.some((input) => isAsked(input) && input.name !== pair.key?.name);
  const place = isPatch || asksMore ? undefined : placeOfRecord(endpoint, fields);
  const isVersion = ({ path }: Input): boolean => VERSION.test(snakeCase(path));
  const isCarried = (input: Field): boolean =>
    !!place && input.field === input.name && (isVersion(input) || STAMP.test(snakeCase(input.path)) || !!barred(input));
  const sent = [...inputs.filter(({ part }) => part !== 'body'), ...fields.filter((input) => !isCarried(input))];
  const obstacle = obstacleIn(sent);
  if (obstacle) return obstacle;
  const mustGo = (input: Field): boolean =>
    !isPatch || !!input.wasConstant || (input.always && (operation.source === 'openapi' || isVersion(input)));
  // Many servers replace a nested object whole, even in a PATCH.
  const shouldGo = (input: Field): boolean =>
    mustGo(input) || isVersion(input) || /^(?!attributes\.).+\./.test(input.path);
  const usable = sent.filter((input) => !barred(input));
  const open: Field[] = usable.filter(
    (input) => input.part === 'body' && !isFixed(input) && !own.some(({ name }) => name === input.name),
  );
  const keep = open
    .filter((input) => input.field !== undefined && (place ? input.field !== input.name : shouldGo(input)))
    .map(({ name }) => name);
  const omit = place ? unsent(pair.record, shapeAt(operation.body, place.join('.'))) : [];
  const around = usable.filter((input) => input.part !== 'body' || isFixed(input));
  const key = pair.key?.name ?? endpoint.route.holes.at(-1);
  return {
    params: [...own, ...open.map((input) => fieldParam(input, pair, input.field === undefined && mustGo(input)))],
    step: {
      do: 'update',
      keys: key === undefined ? [] : [key],
      read: pair.read,
      write: requestOf(operation, place ? [...around, { part: 'body', keys: place, fill: RECORD }] : usable),
      sends: place ? 'record' : 'changes',
      ...(keep.length > 0 && { keep }),
      ...(omit.length > 0 && { omit }),
    },
  };
}

/** Undefined if the operation is not known to change a record; a reason if it does but cannot be a tool. */
export function updatePlan(write: Endpoint, reads: Reads): Plan | string | undefined {
  const { method } = write;
  if (!['PUT', 'PATCH', 'POST'].includes(method)) return undefined;
  // An update takes any parameter that is no key for a field, so the query keeps only what it needs.
  const inputs = write.inputs.filter((input) => !isAsked(input) || input.always);
  const endpoint = { ...write, inputs };
  const document = inputs.some(isAsked) ? undefined : documentOf(endpoint, reads);
  if (document) return obstacleIn(inputs.filter(({ part }) => part !== 'body')) ?? documentPlan(endpoint, document);
  const pair = recordOf(endpoint, reads);
  if (!pair) return undefined;
  const fields = inputs
    .filter(({ part, keys }) => part === 'body' && keys.length)
    .map((input) => fieldOf(input, pair))
    .filter((input) => !isScratch(input, endpoint));
  const open = fields.filter((input) => !isFixed(input));
  const known = open.filter(({ field }) => field !== undefined).length;
  // A POST may be any command. It is an update only if most of what it sends is the record's.
  return known > (method === 'POST' ? open.length / 2 : 0) ? recordPlan(endpoint, pair, fields) : undefined;
}
