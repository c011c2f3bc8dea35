// The file that an export writes and an import reads.
import { parseJson } from '@sitebridge/policy';
import { refuse, type Refusal, type SiteTool, type ToolsFile } from '@sitebridge/protocol';
import { isFields } from '@sitebridge/site-tools';
import type { Site } from '../storage/catalog';

const FORMAT = 'sitebridge-tools';

export function toolsFile(site: Site, tools: readonly SiteTool[]): ToolsFile {
  return { format: FORMAT, version: 1, origin: new URL(site.url).origin, tools };
}

/** The file's tools, moved to the site's origin and not checked yet. Undefined for any other kind of file. */
export function toolsIn(text: string, site: Site): unknown[] | Refusal | undefined {
  if (!new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text)) return undefined;
  const file = parseJson(text);
  if (!isFields(file)) return refuse('invalid_input', 'The file of tools is not valid JSON. Export it again.');
  const { format, version, origin, tools } = file;
  if (format !== FORMAT) return undefined;
  if (version !== 1)
    return refuse(
      'invalid_input',
      'The file of tools is of a version that this SiteBridge cannot read. Upgrade SiteBridge.',
    );
  if (!Array.isArray(tools)) return refuse('invalid_input', 'The file has no list of tools. Export it again.');
  if (typeof origin !== 'string' || URL.parse(origin)?.origin !== origin || site.origins.includes(origin))
    return tools as unknown[];
  // Only a string that starts with the whole origin: not one with a longer port or host.
  const own = new URL(site.url).origin;
  const moved = text.replaceAll(`"${origin}/`, () => `"${own}/`).replaceAll(`"${origin}"`, () => `"${own}"`);
  return (parseJson(moved) as { tools: unknown[] } | undefined)?.tools ?? (tools as unknown[]);
}
