// Whose a request's value is: the program's, which a tool may keep; a token, which it looks up; or else the person's.
import { holdsSecret, isOpaque, isSecretEntry, words } from '@sitebridge/policy';
import { LIMITS } from '@sitebridge/protocol';
import { pagingParam } from '../paging-names';
import type { Seen } from './seen';
import { isIdName } from './shapes';

/** Without its token a `needed` request is no use. A `possible` one is a token only if the page keeps it. */
export type TokenNeed = 'needed' | 'possible';

/** These say what the request does, so each of their values is an operation of its own. */
const DISPATCH =
  /^(?:action|act|do|op|operation|cmd|command|(?:x http )?method(?: override)?|controller|module|task|rest route)$/;
const CONTROL =
  /(?:^| )(?:format|output|sort(?: ?by)?|order(?: ?by|ing)?|dir(?:ection)?|includes?|expand|embed|populate|fields|select|view|context|lang(?:uage)?(?: code)?|lng|locale|version|jsonrpc|operator)$/;
/** In a write these are more often a record's own. */
const CHOICE = /(?:^| )(?:type|kind|mode|scope|state|status)$/;
const WORDS =
  /^(?:[-+/]?[A-Za-z][A-Za-z_./:-]{0,39}(?:[, ]|$)){1,12}$|^v?\d{1,2}(?:\.\d{1,2}){0,2}$|^\/[a-z]+\/v\d[a-z/-]*$/;
const ENUM = /^[A-Z]{2,20}(?:_[A-Z]{1,20}){0,4}$/;

const CSRF = /csrf|xsrf|authenticity|verification ?token|^token$|nonce/;
/** Chrome's own, those of caching, and those that differ with each request. */
const PASSING_HEADER =
  /^(?:sec-.*|user-agent|referer|origin|host|cookie|dnt|priority|range|pragma|cache-control|expires|if-.*|content-length|accept-(?:language|encoding)|upgrade-.*|baggage|newrelic|x-(?:b3|datadog|newrelic)-.*|.*(?:trace|correlation|idempotency|timestamp).*|(?:.*-)?(?:request|socket)-id)$/;
const PROGRAM_HEADER =
  /(?:^|-)(?:accept|prefer|version|requested-with|type|format|method|override|platform|client(?:-name)?|profile|preflight)$/;
const TENANT_HEADER = /tenant|channel|\borg|workspace|account|team|project|company|store|shop|\bsite|space/;
const HEADER_TEXT = /^[\w .,;=+*/@-]{1,160}$/;
const USUAL_TYPE = /^(?:\*\/\*$|application\/(?:json|x-www-form-urlencoded)(?:;|$)|multipart\/)/;

export function isDispatch(name: string): boolean {
  return DISPATCH.test(words(name));
}

export function isCsrfName(name: string): boolean {
  return CSRF.test(words(name));
}

export interface Place {
  readonly name: string;
  /** The key above it, as `sort` is in `sort: {price: "ASC"}`. */
  readonly above: string;
  readonly inQuery: boolean;
}

export function isConstant(value: unknown, { name, above, inQuery }: Place, seen: Seen): boolean {
  if (value === null || typeof value === 'boolean') return !seen.has(name, 'field');
  const said = words(name);
  const role = pagingParam(name);
  if (typeof value === 'number' && !inQuery && seen.has(name, 'field')) return false;
  if (typeof value === 'number')
    return role
      ? role !== 'cursor' && value >= 0 && value <= LIMITS.maxRows
      : /^(?:v|(?:api )?version)$/.test(said) && inQuery && value < 100;
  if (typeof value !== 'string' || !WORDS.test(value) || seen.isData(value)) return false;
  if (isDispatch(name)) return true;
  if (!inQuery && seen.has(name, 'field') && !CONTROL.test(words(above))) return false;
  return (
    CONTROL.test(said) ||
    (inQuery && CHOICE.test(said)) ||
    (ENUM.test(value) && (CHOICE.test(said) || CONTROL.test(words(above))))
  );
}

/** For a value in a query or a body. A record's id may lie in the page's storage too, and is no token for that. */
export function tokenNeed(name: string, value: string, seen: Seen): TokenNeed | undefined {
  if (!value || pagingParam(name) || seen.has(name, 'field')) return undefined;
  if (isCsrfName(name) || isSecretEntry(name, value)) return 'needed';
  return !isIdName(name) && !seen.isData(value) && !/\s/.test(value) && (isOpaque(value) || holdsSecret(value))
    ? 'possible'
    : undefined;
}

/** Undefined for a header that a tool need not send. */
export function headerRole(name: string, value: string, seen: Seen): TokenNeed | 'constant' | undefined {
  if (!value || !/^[\w-]{1,80}$/.test(name)) return undefined;
  if (isCsrfName(name) || isSecretEntry(name, value))
    return /^(?:cookie|idempotency-key)$/.test(name) ? undefined : 'needed';
  if (PASSING_HEADER.test(name) || (name === 'content-type' && USUAL_TYPE.test(value)) || value === '*/*')
    return undefined;
  if (holdsSecret(value) || TENANT_HEADER.test(name)) return 'needed';
  const isPlain = HEADER_TEXT.test(value) && !isOpaque(value) && !seen.has(value, 'typed');
  return (PROGRAM_HEADER.test(name) && isPlain) || /^(?:true|false)$/.test(value) ? 'constant' : 'possible';
}
