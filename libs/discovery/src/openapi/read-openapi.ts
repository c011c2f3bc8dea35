// Makes tools of an OpenAPI 3 or Swagger 2 specification.
import { clip, inScope } from '@sitebridge/policy';
import { LIMITS, refuse, TokenSource, type Refusal, type RequestTemplate } from '@sitebridge/protocol';
import type { Findings, Operation, Shape, Shapes } from '../model';
import { draftsFromOperations, fewLines, skipLine } from '../rest/drafts';
import { isNode, listOf, nodeOf, readDocument, resolve, textOf, type Node } from './document';
import { operationOf, type Entry } from './operations';
import { Schemas } from './schemas';
import { allowedServer, serversOf } from './servers';
import { trialsOf } from './trials';

export interface SpecificationOptions {
  /** Where it was found. Relative servers start from there, or else from the first of `origins`. */
  readonly url?: string;
  readonly origins: readonly string[];
  /** The headers that the site's own page sends to this API, with `$token` holes. */
  readonly credentials?: RequestTemplate['headers'];
  /** The origin of that page, where it is not the API's. */
  readonly origin?: string;
}

export interface Specification extends Findings {
  /** Reads that need a login. Their statuses go to `loginWorks`. */
  readonly trials: RequestTemplate[];
}

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;

/** It must add to its server's address, and not lead out of it. */
function isPath(path: string): boolean {
  return path.startsWith('/') && !/[?#\\\s]|\/(?:\.|%2e){1,2}(?:\/|$)/i.test(path.replace(/\{[^{}]*\}/g, '1'));
}

function credentialShapes(credentials: RequestTemplate['headers'] = {}): Shapes {
  const shapes = Object.entries(credentials).flatMap(([name, value]): [string, Shape][] => {
    const [token, constant] = [TokenSource.safeParse(nodeOf(value)['$token']).data, textOf(value)];
    return token || constant !== undefined ? [[name, { type: 'string', token, constant }]] : [];
  });
  return Object.fromEntries(shapes);
}

/** Each with its path in place of its address. */
function entriesOf(root: Node, skipped: string[]): Entry[] {
  const paths = Object.entries(nodeOf(root['paths'])).filter(([path]) => !path.startsWith('x-'));
  return paths.flatMap(([url, value]) => {
    const item = resolve(root, value);
    if (typeof item === 'string') return (skipped.push(skipLine({ method: 'Path', url }, `it ${item}`)), []);
    return METHODS.flatMap((method) => {
      const node = item[method.toLowerCase()];
      return isNode(node) ? { method, url, item, node } : [];
    });
  });
}

/** An empty requirement among them makes the login optional. */
function needsLogin(node: Node, root: Node): boolean {
  const ways = listOf(node['security'] ?? root['security']);
  return ways.length > 0 && ways.every((way) => Object.keys(nodeOf(way)).length > 0);
}

function read(root: Node, { url = '', origins, credentials, origin }: SpecificationOptions): Specification | Refusal {
  const skipped: string[] = [];
  const entries = entriesOf(root, skipped);
  const source = { root, schemas: new Schemas(root), credentials: credentialShapes(credentials) };
  const base = inScope(url, origins) ? url : (origins[0] ?? '');
  const found: { readonly operation: Operation; readonly node: Node }[] = [];
  let foreign: string | undefined;
  const take = (entry: Entry): string | undefined => {
    const result = operationOf(entry, source);
    if (typeof result === 'string') return `it ${result}`;
    found.push({ operation: { ...result.operation, origin }, node: entry.node });
    return result.fault && `only a part of its answer is known, as it ${result.fault}`;
  };
  for (const entry of entries.slice(0, LIMITS.toolsPerSite)) {
    const servers = serversOf([entry.node, entry.item, root], base);
    const server = allowedServer(servers, origins);
    const placed = { ...entry, url: (server && isPath(entry.url) ? server : '') + entry.url };
    const elsewhere = server ? undefined : servers[0] && clip(servers[0].origin, LIMITS.nameChars);
    const unplaced = elsewhere ? `its server, ${elsewhere}, is not an allowed origin` : 'its server is not valid';
    const reason = !server ? unplaced : isPath(entry.url) ? take(placed) : 'its path is not valid';
    foreign ??= elsewhere;
    if (reason) skipped.push(skipLine(placed, reason));
  }
  if (!found.length && foreign)
    return refuse(
      'origin_not_allowed',
      `The API is at ${foreign}, which is not an allowed origin. Add it to the site.`,
    );
  const findings = draftsFromOperations(found.map(({ operation }) => operation));
  skipped.push(...findings.skipped);
  if (!findings.drafts.length)
    return refuse('invalid_input', `The specification has no usable operation. ${skipped[0] ?? 'Check its "paths".'}`);
  // Many specifications say nothing of security. Then only those that opt out are known to be open.
  const declares = found.some(({ node }) => needsLogin(node, root));
  const guarded = found.filter(({ node }) => (declares ? needsLogin(node, root) : node['security'] === undefined));
  const trials = trialsOf(guarded.map(({ operation }) => operation));
  const over = entries.length - LIMITS.toolsPerSite;
  const general = [
    ...(over > 0 ? [`The last ${over} operations: a site has ${LIMITS.toolsPerSite} tools at most.`] : []),
    ...(trials.length ? [] : ['The login was not tried: no operation that needs it reads without parameters.']),
  ];
  return { drafts: findings.drafts, skipped: fewLines([...general, ...skipped]), trials };
}

export async function readOpenApi(text: string, options: SpecificationOptions): Promise<Specification | Refusal> {
  const document = readDocument(text);
  return 'root' in document ? read(document.root, options) : document;
}
