// Turns a call into an operation, which holds none of its values but the program's own.
import { isSecretName, type Redactor } from '@sitebridge/policy';
import type { TokenSource } from '@sitebridge/protocol';
import { isFields, type Fields } from '@sitebridge/site-tools';
import { patternOf } from '../addresses';
import type { Operation, Shape, Shapes } from '../model';
import type { Call } from './calls';
import { blankedAddress, type Surroundings } from './parts';
import type { Seen } from './seen';
import { shapeOfData } from './shapes';
import { headerRole, isConstant, isCsrfName, tokenNeed, type Place, type TokenNeed } from './values';

export interface Suspect {
  readonly name: string;
  readonly value: string;
  readonly need: TokenNeed;
}

export interface Knowledge extends Surroundings {
  readonly redactor: Redactor;
  readonly sourceOf: (name: string, value: string) => TokenSource | undefined;
}

const SUSPECTS = 20;
const TOKEN_DEPTH = 3;
/** What is typed into these may be all digits, and is text all the same. */
const FREE_TEXT = /(?:^|[^a-z])(?:q|s|query|search|term|keywords?|text|name|title|filter)\]?$/i;

/** The items of a list are records, and hold no token. */
function textsIn(data: unknown, depth = 0): [string, string][] {
  if (!isFields(data) || depth === TOKEN_DEPTH) return [];
  return Object.entries(data).flatMap(([name, value]): [string, string][] =>
    typeof value === 'string' ? [[name, value]] : textsIn(value, depth + 1),
  );
}

/** The values of a call that may be tokens. */
export function suspectsIn({ headers, query, body }: Call, seen: Seen): Suspect[] {
  return [
    ...Object.entries(headers).map(([name, value]) => ({ name, value, need: headerRole(name, value, seen) })),
    ...[...textsIn(query), ...textsIn(body)].map(([name, value]) => ({
      name,
      value,
      need: tokenNeed(name, value, seen),
    })),
  ]
    .filter((suspect): suspect is Suspect => suspect.need === 'needed' || suspect.need === 'possible')
    .sort((a, b) => a.need.localeCompare(b.need))
    .slice(0, SUSPECTS);
}

/** A query and a form carry only text. */
function typedFields(fields: Fields, seen: Seen): Fields {
  const typed = (name: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((item) => typed(name, item));
    if (typeof value !== 'string' || FREE_TEXT.test(name) || tokenNeed(name, value, seen)) return value;
    return /^(?:0|[1-9]\d{0,14})$/.test(value)
      ? Number(value)
      : /^(?:true|false)$/.test(value)
        ? value === 'true'
        : value;
  };
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, typed(name, value)]));
}

function marked(shape: Shape, value: unknown, place: Place, knowledge: Knowledge): Shape {
  const { seen, redactor, sourceOf } = knowledge;
  if (isFields(value) && shape.fields) {
    const fields = Object.entries(shape.fields).map(([name, inner]): [string, Shape] => [
      name,
      marked(inner, value[name], { ...place, name, above: place.name }, knowledge),
    ]);
    return { ...shape, fields: Object.fromEntries(fields) };
  }
  if (value === '') return { ...shape, optional: true };
  if (typeof value === 'string') {
    const token = tokenNeed(place.name, value, seen) && sourceOf(place.name, value);
    if (token) return { type: 'string', token };
    if (redactor.text(value) !== value) return shape;
  }
  return isConstant(value, place, seen) ? { ...shape, constant: value as Shape['constant'] } : shape;
}

function headersOf({ headers }: Call, { seen, redactor, sourceOf }: Knowledge): Shapes {
  const kept = Object.entries(headers).flatMap(([name, value]): [string, Shape][] => {
    const role = headerRole(name, value, seen);
    if (role === 'constant')
      return redactor.known(value) === value ? [[name, { type: 'string', constant: value }]] : [];
    const token = role && sourceOf(name, value);
    return token ? [[name, { type: 'string', token }]] : [];
  });
  return Object.fromEntries(kept);
}

/** A secret deep in a body may be a setting, which an update reads and sends back. No other tool is made with one. */
function mayBeCarried(name: string, { headers, query, body, graphql }: Call): boolean {
  const isOutside = name in headers || (isFields(body) && name in body) || textsIn(query).some(([key]) => key === name);
  return graphql === undefined && !isOutside && isSecretName(name) && !isCsrfName(name);
}

/** Its address is still to be made a pattern. Text says why no tool can repeat the call. */
export function observe(call: Call, knowledge: Knowledge): Operation | string {
  const { seen, redactor, sourceOf } = knowledge;
  const { method, origin, encoding, graphql, answer, linksOn } = call;
  const url = blankedAddress(call.url, knowledge, redactor);
  const isData = (key: string): boolean =>
    redactor.text(key) !== key ||
    (!seen.has(key, 'field') && (seen.has(key, 'key') || (/^\p{Lu}/u.test(key) && seen.has(key, 'name', 'typed'))));
  const lost = suspectsIn(call, seen).find(
    ({ name, value, need }) => need === 'needed' && !sourceOf(name, value) && !mayBeCarried(name, call),
  );
  const obstacle = lost
    ? `its ${redactor.text(lost.name).slice(0, 80)} is kept nowhere that a tool can read`
    : call.obstacle;
  if (obstacle) return `${method} ${patternOf(url).url.replace(/^.*?\/\/[^/]*/, '')}: ${obstacle}.`;
  // A query's names stay, whatever a record is called, unless one stands alone as in `?pumpkin`.
  const isQueryData = (key: string): boolean =>
    redactor.text(key) !== key || (call.query[key] === '' && seen.isData(key));
  const sent = (data: unknown, inQuery: boolean): Shape =>
    marked(shapeOfData(data, inQuery ? isQueryData : isData), data, { name: '', above: '', inQuery }, knowledge);
  const body = isFields(call.body) && encoding && encoding !== 'json' ? typedFields(call.body, seen) : call.body;
  return {
    ...{ source: 'traffic', method, url, encoding, graphql, path: {}, linksOn: linksOn ? true : undefined },
    origin: origin === new URL(url).origin ? undefined : origin,
    query: sent(typedFields(call.query, seen), true).fields ?? {},
    headers: headersOf(call, knowledge),
    body: body === undefined ? undefined : sent(body, false),
    response: answer === undefined ? undefined : shapeOfData(answer, isData),
  };
}
