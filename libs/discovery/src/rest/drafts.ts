// Makes tools of a REST API's operations, whether they were seen in traffic or read from a specification.
import { clip } from '@sitebridge/policy';
import { LIMITS, SiteTool } from '@sitebridge/protocol';
import type { Draft, Findings, Operation } from '../model';
import { distinct, singular } from '../names';
import { commandsOf, endpointOf, type Endpoint } from './endpoint';
import { fetchPlan, obstacleIn, type Plan } from './fetches';
import { withLookups } from './lookups';
import { noiseIn } from './noise';
import { about, sectionsOf } from './sections';
import { descriptionOf, namesOf } from './tool-names';
import { updatePlan } from './updates';

const SKIPPED_LINES = 100;

export function skipLine({ method, url }: { method: string; url: string }, reason: string): string {
  return clip(`${method} ${clip(url.replace(/^\w+:\/\/[^/]*/, ''), 200)}: ${reason}.`, LIMITS.targetChars);
}

export function fewLines(lines: readonly string[]): string[] {
  const all = [...new Set(lines)];
  return all.length > SKIPPED_LINES
    ? [...all.slice(0, SKIPPED_LINES - 1), `And ${all.length - SKIPPED_LINES + 1} more.`]
    : all;
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The order of keys in traffic depends on which sample came first. */
function sorted<T>(data: T): T {
  if (typeof data !== 'object' || data === null || Array.isArray(data)) return data;
  const entries = Object.entries(data).sort(([a], [b]) => compare(a, b));
  return Object.fromEntries(entries.map(([key, value]) => [key, sorted(value)])) as T;
}

function keyOf(endpoint: Endpoint): string {
  const commands = commandsOf(endpoint).map(({ path, shape }) => `${path}=${shape.constant}`);
  return [endpoint.method, endpoint.route.place, ...commands, ...(endpoint.section ? [endpoint.section] : [])].join(
    ' ',
  );
}

/** Shorter addresses come first, and so get the shorter names. */
function inOrder(operations: readonly Operation[]): Endpoint[] {
  const depthOf = ({ route }: Endpoint): number => route.place.split('/').length;
  return operations
    .filter(({ graphql }) => graphql === undefined)
    .map((operation) => endpointOf(operation.source === 'traffic' ? sorted(operation) : operation))
    .map((endpoint) => ({ endpoint, key: keyOf(endpoint), depth: depthOf(endpoint) }))
    .sort(
      (a, b) =>
        a.depth - b.depth ||
        compare(a.key, b.key) ||
        compare(JSON.stringify(a.endpoint.operation), JSON.stringify(b.endpoint.operation)),
    )
    .map(({ endpoint }) => endpoint);
}

function grouped(endpoints: readonly Endpoint[], by: (endpoint: Endpoint) => string): Map<string, Endpoint[]> {
  const groups = new Map<string, Endpoint[]>();
  for (const endpoint of endpoints) groups.set(by(endpoint), [...(groups.get(by(endpoint)) ?? []), endpoint]);
  return groups;
}

function toolOf(endpoint: Endpoint, { params, step }: Plan, taken: Set<string>): SiteTool {
  const { source, origin } = endpoint.operation;
  const isOne = step.do === 'update' && step.keys.some((key) => !endpoint.route.holes.includes(key));
  const names = namesOf(endpoint, step.do === 'update' ? (isOne ? 'one' : 'whole') : undefined);
  const name = distinct(names.find((free) => !taken.has(free)) ?? names[0], taken);
  const description = descriptionOf(endpoint, names[0]);
  return { name, description, source, params: [...params], ...(origin && { origin }), steps: [step] };
}

function faultOf(tool: SiteTool): string | undefined {
  if (tool.params.length > LIMITS.toolFields) return `it has over ${LIMITS.toolFields} parameters`;
  if (JSON.stringify(tool).length > LIMITS.toolChars) return `its tool would be over ${LIMITS.toolChars} characters`;
  return SiteTool.safeParse(tool).success ? undefined : 'a name or an address in it is not valid in a tool';
}

/** The same operations, in any order, give the same drafts. GraphQL operations are passed over. */
export function draftsFromOperations(operations: readonly Operation[]): Findings {
  const endpoints = inOrder(operations);
  const gets = endpoints.filter((endpoint) => endpoint.operation.method === 'GET' && !noiseIn(endpoint));
  // An address with a command in its query is many addresses.
  const plain = gets.filter((endpoint) => !commandsOf(endpoint).length);
  const reads = grouped(plain, ({ route }) => route.place);
  const sections = plain.flatMap(sectionsOf);
  const lists = grouped(
    [...plain, ...sections].filter(({ answer, route }) => answer.isList && route.key === undefined),
    ({ noun }) => singular(noun),
  );
  const [drafts, skipped, names] = [new Map<string, Draft>(), [] as string[], new Set<string>()];
  const draft = (endpoint: Endpoint, known?: Plan): SiteTool | string => {
    if (drafts.size === LIMITS.toolsPerSite) return `a site has ${LIMITS.toolsPerSite} tools at most`;
    const plan =
      noiseIn(endpoint) ?? known ?? updatePlan(endpoint, reads) ?? obstacleIn(endpoint.inputs) ?? fetchPlan(endpoint);
    if (typeof plan === 'string') return plan;
    const tool = toolOf(endpoint, { ...plan, params: withLookups(plan, endpoint, reads, lists) }, names);
    return faultOf(tool) ?? tool;
  };
  const add = (endpoint: Endpoint, plan?: Plan): void => {
    const tool = draft(endpoint, plan);
    let key = keyOf(endpoint);
    for (let count = 2; drafts.has(key); count++) key = `${keyOf(endpoint)} ${count}`;
    if (typeof tool === 'string') skipped.push(skipLine(endpoint.operation, tool));
    else drafts.set(key, { key, tool });
  };
  for (const endpoint of endpoints) add(endpoint);
  for (const list of sections) {
    add(list);
    for (const write of endpoints.filter(({ route }) => route.place === list.route.place)) {
      const endpoint = about(write, list.section);
      const plan = updatePlan(endpoint, new Map([[list.route.place, [list]]]));
      if (typeof plan === 'object' && plan.step.do === 'update' && plan.step.sends === 'document') add(endpoint, plan);
    }
  }
  return { drafts: [...drafts.values()], skipped: fewLines(skipped) };
}
