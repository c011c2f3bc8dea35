import { isSecretName } from '@sitebridge/policy';
import { LIMITS, SiteTool } from '@sitebridge/protocol';
import type { Draft, Findings } from '../model';
import { distinct, singular, snakeCase, toolName } from '../names';
import type { Root } from './graph';
import { barredArgument, brief, bulkArgument } from './inputs';
import { paramsOf } from './lookups';
import { queryOf, readStep, type Query } from './reading';
import { mutationParts } from './writing';

function nameOf(root: Root): string {
  return toolName(bulkArgument(root) ? singular(snakeCase(root.name)) : root.name);
}

function faultOf(root: Root, singles: ReadonlySet<string>): string | undefined {
  const barred = barredArgument(root);
  if (barred) return `its argument ${barred} takes a secret or a file`;
  if (isSecretName(root.name)) return 'it deals in secrets';
  return bulkArgument(root) && singles.has(nameOf(root)) ? `${nameOf(root)} does the same with rows` : undefined;
}

function toolOf(root: Root, name: string, queries: readonly Query[]): SiteTool {
  const query = root.writes ? undefined : queryOf(root);
  const said = snakeCase(root.name).replaceAll('_', ' ');
  const verb = !query || /^(?:get|list|search|find)\b/.test(said) ? '' : query.rows.isList ? 'list ' : 'get ';
  return {
    name,
    description: brief(root.result.description) ?? (verb + said).replace(/^./, (first) => first.toUpperCase()),
    source: 'graphql',
    ...(root.origin && { origin: root.origin }),
    ...(query
      ? { params: paramsOf(query.slots, query.rows.type, queries), steps: [readStep(query, query.slots)] }
      : mutationParts(root, queries)),
  };
}

/** A tool for each query and mutation of one endpoint. `taken` holds the names that are in use. */
export function draftsFromRoots(all: readonly Root[], taken = new Set<string>()): Findings {
  const roots = all.slice(0, LIMITS.toolsPerSite);
  const singles = new Set(roots.filter((root) => root.writes && !bulkArgument(root)).map(nameOf));
  const queries = roots.filter((root) => !root.writes && !faultOf(root, singles)).map(queryOf);
  const drafts: Draft[] = [];
  const skipped: string[] = [];
  for (const root of roots) {
    const fault = faultOf(root, singles);
    const tool = fault ? undefined : toolOf(root, distinct(nameOf(root), taken), queries);
    if (tool && JSON.stringify(tool).length <= LIMITS.toolChars && SiteTool.safeParse(tool).success)
      drafts.push({ key: root.key, tool });
    else skipped.push(`${root.name.slice(0, LIMITS.nameChars)}: ${fault ?? 'it is too large for a tool'}.`);
  }
  if (all.length > roots.length)
    skipped.push(`${all.length - roots.length} more operations: a site has ${LIMITS.toolsPerSite} tools at most.`);
  return { drafts, skipped };
}
