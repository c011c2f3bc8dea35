// Ranks a site's tools against the words of a query.
import { singular } from '@sitebridge/discovery';
import { words } from '@sitebridge/policy';
import type { SiteTool } from '@sitebridge/protocol';
import { effectOfTool } from '@sitebridge/site-tools';
import { fieldsOf } from './signature';

/** Each stands for the first of its row. */
const SYNONYMS = [
  'list search find browse query all',
  'get show view read fetch retrieve detail',
  'create add new make',
  'update edit change modify set patch rename',
  'delete remove destroy',
].map((row) => row.split(' '));
const VERBS = new Map(SYNONYMS.flatMap((row) => row.map((word) => [word, row[0] ?? word])));
const FILLERS = new Set('a an and by for from in is it its of on or that the their them then to with'.split(' '));
const WEIGHTS = { name: 3, description: 1, param: 1, field: 0.8 } as const;
/** What is left of a word's weight once a better match has it in its name, so that each intention gets its tool. */
const ANSWERED = 0.6;
/** What a word of a tool's name costs it if the query lacks that word. Of a bare noun's tools, listing and updating are the likeliest. */
const UNASKED = new Map(Object.entries({ list: 0.05, update: 0.1, create: 0.2, get: 0.25, delete: 0.3 }));
const UNASKED_NOUN = 0.5;
const PREFIX_CHARS = 4;
const RANKED = 16;

export interface Match {
  readonly tool: SiteTool;
  readonly score: number;
  /** It meets a word of the query better than all before it. */
  readonly isNew: boolean;
}

interface Entry {
  readonly name: readonly string[];
  readonly weights: ReadonlyMap<string, number>;
}

const entries = new WeakMap<SiteTool, Entry>();

export function termsOf(text: string): string[] {
  const all = words(text)
    .split(' ')
    .filter((word) => word && !FILLERS.has(word));
  return [...new Set(all.map((word) => VERBS.get(word) ?? singular(word)))];
}

export function isVerb(term = ''): boolean {
  return VERBS.has(term);
}

function entryOf(tool: SiteTool): Entry {
  const known = entries.get(tool);
  if (known) return known;
  const weighed = (text: string, weight: number): [string, number][] => termsOf(text).map((term) => [term, weight]);
  // A GraphQL query is named for what it gives, with no verb.
  const isBare = effectOfTool(tool) === 'read' && !termsOf(tool.name).some(isVerb);
  const isSingle = tool.params.some(({ required }) => required) && singular(tool.name) === tool.name;
  const name = [...termsOf(tool.name), ...(isBare ? [isSingle ? 'get' : 'list'] : [])];
  const implied = effectOfTool(tool) === 'read' ? 'list get' : '';
  const weights = new Map([
    ...weighed(fieldsOf(tool).join(' '), WEIGHTS.field),
    ...weighed(tool.params.map((param) => `${param.name} ${param.description ?? ''}`).join(' '), WEIGHTS.param),
    ...weighed(`${tool.description} ${implied}`, WEIGHTS.description),
    ...weighed(name.join(' '), WEIGHTS.name),
  ]);
  entries.set(tool, { name, weights });
  return { name, weights };
}

/** `closed` finds `close`, and `repo` finds `repository`. */
export function isAkin(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) >= PREFIX_CHARS && (a.startsWith(b) || b.startsWith(a)));
}

function weightOf({ weights }: Entry, term: string): number {
  let best = weights.get(term) ?? 0;
  for (const [word, weight] of weights) if (weight * 0.7 > best && isAkin(word, term)) best = weight * 0.7;
  return best;
}

/** The best first. */
export function search(tools: readonly SiteTool[], query: string): Match[] {
  const terms = termsOf(query);
  const rows = tools.map((tool) => {
    const entry = entryOf(tool);
    const asked = entry.name.filter((word) => terms.some((term) => isAkin(word, term)));
    const others = entry.name.filter((word) => !asked.includes(word)).map((word) => UNASKED.get(word) ?? UNASKED_NOUN);
    const fit = 1 / others.reduce((sum, cost) => sum + cost, 1);
    return { tool, fit, hits: terms.map((term) => weightOf(entry, term)) };
  });
  const worth = terms.map((term, index) => {
    const having = rows.filter(({ hits }) => hits[index]).length;
    return isVerb(term) ? 1 : 1 + Math.log((rows.length + 1) / (having + 1)) / 4;
  });
  // "delete user" does not ask for every tool that deletes.
  const left = rows.filter(({ hits }) =>
    hits.some((hit, index) => hit && (terms.every(isVerb) || !isVerb(terms[index]))),
  );
  const scoreOf = ({ hits, fit }: (typeof rows)[number], by: readonly number[]): number =>
    fit * hits.reduce((sum, hit, index) => sum + hit * (by[index] ?? 0), 0);
  const open = [...worth];
  const ranked: typeof rows = [];
  while (left.length && ranked.length < RANKED) {
    const best = left.reduce((a, b) => (scoreOf(b, open) > scoreOf(a, open) ? b : a));
    ranked.push(...left.splice(left.indexOf(best), 1));
    for (const [index, hit] of best.hits.entries())
      if (hit > WEIGHTS.description) open[index] = (worth[index] ?? 0) * ANSWERED;
  }
  const met = terms.map(() => 0);
  return [...ranked, ...left].map((row) => {
    const isNew = row.hits.some((hit, index) => hit > (met[index] ?? 0));
    row.hits.forEach((hit, index) => (met[index] = Math.max(hit, met[index] ?? 0)));
    return { tool: row.tool, score: scoreOf(row, worth), isNew };
  });
}
