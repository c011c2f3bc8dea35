import { parseJson } from '@sitebridge/policy';
import { LIMITS } from '@sitebridge/protocol';
import * as z from 'zod';
import { defineTool, type SiteToolCall, type Tool, type ToolDefinition } from './tool';

/** Arguments arrive as JSON, so their values need no second look. */
const Args = z.looseObject({}).transform((args) => args as SiteToolCall['args']);

export const listSiteTools = defineTool({
  name: 'list_site_tools',
  toolset: 'core',
  reach: 'reads',
  description:
    "Search this site's own typed tools, cheaper than pages. Put the whole task in one query: list update user.",
  input: z.strictObject({ query: z.string().max(LIMITS.targetChars).nullish() }),
  listed: z.object({ query: z.string().optional() }),
  plan: ({ query }) => ({ query: query?.trim() ?? '' }),
});

export const runSiteTool = defineTool({
  name: 'run_site_tool',
  toolset: 'core',
  reach: 'changes',
  description:
    'Run a site tool. Reads page by themselves; their args also take fields:[], where:["stock < 5"], sort:"-id", sum, count, limit. ' +
    'Writes change only what you name, and take many as id:[] or rows:[{}], expect:{old values}, dry_run. :name takes names for ids.',
  input: z.strictObject({
    name: z.string().trim().min(1).max(LIMITS.nameChars),
    // Some AI apps send an object that has no listed properties as a string.
    args: z.preprocess((args) => (typeof args === 'string' ? parseJson(args.trim() || '{}') : (args ?? {})), Args),
  }),
  listed: z.object({ name: z.string(), args: z.looseObject({}).optional() }),
  plan: ({ name, args }) => ({ siteTool: name, args }),
});

/** A site tool as an MCP tool of its own. The extension checks its arguments, as it does for `run_site_tool`. */
export function toolForSite(listing: Omit<ToolDefinition, 'annotations'>, readOnly: boolean): Tool {
  const { name, description, inputSchema } = listing;
  const tool = defineTool({
    ...{ name, description },
    toolset: 'core',
    reach: readOnly ? 'reads' : 'changes',
    input: z.looseObject({}),
    plan: (args) => ({ siteTool: name, args: args as SiteToolCall['args'] }),
  });
  return { ...tool, definition: { ...tool.definition, inputSchema } };
}
