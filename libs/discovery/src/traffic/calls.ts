// Tells the calls of an API from the rest of a page's traffic, and takes them apart. They still hold their values.
import type { RequestTemplate } from '@sitebridge/protocol';
import { parseJson } from '@sitebridge/policy';
import { isFields, textOf, valueAt, type Fields } from '@sitebridge/site-tools';
import { withoutLiterals } from '../graphql/literals';

/** A successful request. Header names are in lower case, and bodies are parsed. */
export interface Traffic {
  /** Of the page that made it. */
  readonly origin: string;
  readonly method: string;
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: unknown;
  readonly encoding?: RequestTemplate['encoding'];
  /** Undefined unless it was JSON. */
  readonly answer?: unknown;
  readonly linksOn?: boolean;
}

export interface Call extends Traffic {
  readonly method: RequestTemplate['method'];
  /** `url` has none. */
  readonly query: Fields;
  /** With this, `body` holds the variables. */
  readonly graphql?: string;
  /** Why no tool can repeat it. */
  readonly obstacle?: string;
}

const METHODS: readonly string[] = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];
const BATCH_CALLS = 20;
/** A program's own files, its reports on itself, and its ways of keeping a connection. */
const NOT_AN_API =
  /\/(?:locales?|i18n|l10n|i18n-messages|_next\/static|sockjs(?:-node)?|socket\.io|telemetry|beacon|cdn-cgi)(?:\/|$)|\/(?:assets|static|dist|build)\/.*\.json$|(?:manifest\.json|\.webmanifest|\.map)$/;
const BUSTER = /^_*(?:t|ts|v|r|cb|dc|rnd|rand(?:om)?|time(?:stamp)?|no_?cache|cache_?bust(?:er)?)$/i;
const GRAPHQL = /^\s*(?:#.*\s+)*(?:(?:query|mutation|subscription|fragment)\b[^{]*)?\{\s*[A-Za-z_.#]/;
const GRAPHQL_KEYS = ['query', 'variables', 'operationName', 'extensions'];

function queryOf(parameters: URLSearchParams): Fields {
  const isBuster = (name: string): boolean =>
    name === '_' || (BUSTER.test(name) && /^(?:\d{10,}|0\.\d{6,})$/.test(parameters.get(name) ?? ''));
  const names = [...new Set(parameters.keys())].filter((name) => !isBuster(name));
  const valueOf = (name: string, all: string[]): unknown => (all.length > 1 || name.endsWith('[]') ? all : all[0]);
  return Object.fromEntries(names.map((name) => [name, valueOf(name, parameters.getAll(name))]));
}

function isGraphql(asked: unknown): asked is Fields {
  if (!isFields(asked)) return false;
  return GRAPHQL.test(textOf(asked['query']).slice(0, 2_000)) || textOf(asked['extensions']).includes('persistedQuery');
}

function graphqlCall(call: Call, asked: Fields, answer: unknown): Call[] {
  const document = textOf(asked['query']);
  if (!isFields(valueAt(answer, 'data')) || /\b__schema\b/.test(document)) return [];
  const graphql = withoutLiterals(document, textOf(asked['operationName']));
  const { variables } = asked;
  const body = (typeof variables === 'string' ? parseJson(variables) : variables) ?? {};
  const obstacle = document ? 'an operation has values written into its text' : 'an operation is sent without its text';
  return [
    { ...call, answer, body, encoding: undefined, graphql: graphql ?? '', obstacle: graphql ? undefined : obstacle },
  ];
}

/** Several for a batch of GraphQL operations. */
export function callsIn(traffic: Traffic): Call[] {
  const { origin, pathname, searchParams } = new URL(traffic.url);
  const { method, body, answer } = traffic;
  if (!METHODS.includes(method) || NOT_AN_API.test(pathname) || (method === 'GET' && answer === undefined)) return [];
  const query = queryOf(searchParams);
  const call = { ...traffic, query, method: method as Call['method'], url: origin + pathname };
  const asked = method === 'GET' ? [query] : [body].flat();
  if (!asked.length || !asked.every(isGraphql)) return [call];
  const rest = Object.fromEntries(Object.entries(query).filter(([name]) => !GRAPHQL_KEYS.includes(name)));
  return asked
    .slice(0, BATCH_CALLS)
    .flatMap((one, index) => graphqlCall({ ...call, query: rest }, one, [answer].flat()[index]));
}
