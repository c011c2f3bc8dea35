// Fills a request's holes. An argument is only ever a value: it cannot add a key, a header or a part of the path.
import { bareAddress, actsByText, percentDecoded } from '@sitebridge/policy';
import {
  isRefusal,
  refuse,
  type Outgoing,
  type Refusal,
  type RequestTemplate,
  type TokenSource,
} from '@sitebridge/protocol';
import { canonical, isFields, type Fields } from './json';

export type Args = Readonly<Fields>;

export interface Filling {
  readonly args: Args;
  /** By the canonical text of their sources. */
  readonly tokens: ReadonlyMap<string, string>;
  readonly record?: unknown;
}

const HOLE = /\{([^{}]*)\}/g;

function holes(template: unknown, mark: string): unknown[] {
  if (isFields(template) && mark in template) return [template[mark]];
  return typeof template === 'object' && template ? Object.values(template).flatMap((inner) => holes(inner, mark)) : [];
}

export function tokensIn(template: unknown): TokenSource[] {
  return holes(template, '$token') as TokenSource[];
}

export function paramsInAddress(url: string): string[] {
  return [...url.matchAll(HOLE)].map(([, name = '']) => name);
}

export function paramsIn(template: unknown): string[] {
  return holes(template, '$param').map(String);
}

export function fill(template: unknown, filling: Filling): unknown {
  if (Array.isArray(template)) {
    const items = template.map((item) => fill(item, filling)).filter((item) => item !== undefined);
    return items.length || !template.length ? items : undefined;
  }
  if (!isFields(template)) return template;
  if ('$param' in template) {
    const name = String(template['$param']);
    return Object.hasOwn(filling.args, name) ? filling.args[name] : undefined;
  }
  if ('$token' in template) return filling.tokens.get(canonical(template['$token']));
  if ('$record' in template) return filling.record;
  const entries = Object.entries(template).map(([key, inner]) => [key, fill(inner, filling)] as const);
  const given = entries.filter(([, value]) => value !== undefined);
  return given.length || !entries.length ? Object.fromEntries(given) : undefined;
}

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : value === null || value === undefined ? '' : JSON.stringify(value);
}

function pairsOf(filled: unknown): [string, string][] {
  return Object.entries(isFields(filled) ? filled : {}).flatMap(([name, value]) =>
    (Array.isArray(value) ? value : [value]).map((item): [string, string] => [name, textOf(item).toWellFormed()]),
  );
}

/** Servers decode `%2F` and `%2e`, and route on `;`, so encoding alone would not keep an argument to its own part. */
export function fillAddress(url: string, args: Args): string | Refusal {
  const valueOf = (name: string): string => textOf(args[name]).toWellFormed();
  const bad = paramsInAddress(url).find((name) => {
    const value = valueOf(name);
    const isCommand = /^[a-z]+(?:[-_]?(?:out|off|all))?$/i.test(value) && actsByText(value);
    return /^[.\s]*$|[/\\;?#\p{Cc}]|%(?:2[ef5]|5c)/iu.test(value) || isCommand;
  });
  if (bad !== undefined)
    return refuse(
      'invalid_input',
      `${bad} is one part of an address, and must name a record. Give an id, with no / ? or #.`,
    );
  return url.replace(HOLE, (_hole, name: string) => encodeURIComponent(valueOf(name)));
}

/** Whether an address fits a template and, if so, what stands in its holes. */
export function matchAddress(template: string, address: string): Record<string, string> | undefined {
  const pattern = template
    .split(HOLE)
    .map((part, index) => (index % 2 ? '([^/]+)' : part.replace(/[\\^$.*+?()[\]|]/g, '\\$&')));
  const match = new RegExp(`^${pattern.join('')}$`).exec(
    template.includes(';') ? address.replace(/[?#].*/s, '') : bareAddress(address),
  );
  return match
    ? Object.fromEntries(paramsInAddress(template).map((name, index) => [name, percentDecoded(match[index + 1] ?? '')]))
    : undefined;
}

/** `document` replaces the template's own GraphQL, once its fields are chosen. */
export function requestFrom(
  template: RequestTemplate,
  filling: Filling,
  document = template.graphql,
): Outgoing | Refusal {
  const { method, encoding = 'json' } = template;
  const address = fillAddress(template.url, filling.args);
  if (isRefusal(address)) return address;
  const filled = fill(template.body, filling);
  const operation = document === undefined ? undefined : { query: document, variables: filled ?? {} };
  const inQuery = method === 'GET' && operation ? pairsOf(operation) : [];
  const query = String(new URLSearchParams([...pairsOf(fill(template.query, filling)), ...inQuery]));
  const data = operation ?? filled ?? (isFields(template.body) ? {} : undefined);
  return {
    method,
    url: query ? `${address}?${query}` : address,
    headers: Object.fromEntries(pairsOf(fill(template.headers, filling))),
    body:
      method === 'GET' || data === undefined
        ? undefined
        : encoding === 'json'
          ? { encoding, text: JSON.stringify(data) }
          : { encoding, fields: pairsOf(data) },
  };
}
