// Gathers observed requests into one operation for each kind.
import type { RequestTemplate } from '@sitebridge/protocol';
import { patternOf } from '../addresses';
import type { Operation, Shape, Shapes } from '../model';
import { BLANK_NUMBER, blankedAddress, type Surroundings } from './parts';
import { mergeFields, mergeShapes } from './shapes';
import { isDispatch } from './values';

const OPERATIONS = 300;
/** For each site, as JSON. */
const EVIDENCE_CHARS = 600_000;

function kindOf({ method, url, graphql, encoding, query, headers, body }: Operation): string {
  const commands = [query, headers, body?.fields ?? {}]
    .flatMap((shapes) => Object.entries(shapes))
    .flatMap(([name, { constant }]) => (constant !== undefined && isDispatch(name) ? `${name}=${constant}` : []));
  return [method, patternOf(url).url, encoding, graphql, ...commands.sort()].join(' ');
}

function either(a: Shape | undefined, b: Shape | undefined): Shape | undefined {
  return a && b ? mergeShapes(a, b) : (a ?? b);
}

function merged(earlier: Operation, later: Operation): Operation {
  const parts = later.url.split('/');
  return {
    ...later,
    // An id is a number only if it always was.
    url: earlier.url
      .split('/')
      .map((part, index) => (part.split('.')[0] === BLANK_NUMBER ? parts[index] : part))
      .join('/'),
    query: mergeFields(earlier.query, later.query),
    headers: { ...earlier.headers, ...later.headers },
    body: either(earlier.body, later.body),
    response: either(earlier.response, later.response),
    linksOn: earlier.linksOn ?? later.linksOn,
  };
}

/** Once the evidence is full, it stays as it is. */
export function withObserved(evidence: readonly Operation[], observed: Operation): readonly Operation[] {
  const kind = kindOf(observed);
  const earlier = evidence.find((known) => known.graphql === observed.graphql && kindOf(known) === kind);
  const more = earlier
    ? evidence.map((known) => (known === earlier ? merged(known, observed) : known))
    : [...evidence, observed];
  return more.length > OPERATIONS || JSON.stringify(more).length > EVIDENCE_CHARS ? evidence : more;
}

/** A later answer may have shown that a part of an earlier address names a record. */
export function operationsIn(evidence: readonly Operation[], surroundings: Surroundings): Operation[] {
  const kinds = new Map<string, Operation>();
  for (const known of evidence) {
    const operation = { ...known, url: blankedAddress(known.url, surroundings) };
    const kind = kindOf(operation);
    const earlier = kinds.get(kind);
    kinds.set(kind, earlier ? merged(earlier, operation) : operation);
  }
  return [...kinds.values()].map((operation) => {
    const { url, values } = patternOf(operation.url);
    const path = Object.entries(values).map(([name, value]): [string, Shape] => [
      name,
      { type: value === BLANK_NUMBER ? 'integer' : 'string', format: 'id' },
    ]);
    return { ...operation, url, path: Object.fromEntries(path) };
  });
}

/** The tokens and constants among some shapes, as a request repeats them. */
export function fixedIn(shapes: Shapes): NonNullable<RequestTemplate['headers']> {
  const fixed = Object.entries(shapes).filter(([, { token, constant }]) => token ?? constant !== undefined);
  return Object.fromEntries(
    fixed.map(([name, { token, constant = null }]) => [name, token ? { $token: token } : constant]),
  );
}
