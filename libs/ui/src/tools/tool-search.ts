import type { ToolSummary } from '@sitebridge/protocol';

export interface ListedTool extends ToolSummary {
  readonly enabled: boolean;
}

/** Those with every word of the query in their name, description or requests. The one of exactly that name is first. */
export function searchTools<Tool extends ToolSummary>(tools: readonly Tool[], query: string): Tool[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const rank = ({ name }: Tool): number =>
    name === words.join('_') ? 0 : words.every((word) => name.includes(word)) ? 1 : 2;
  return tools
    .filter(({ name, description, does }) => {
      const text = [name, description, ...does].join('\n').toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort((one, other) => rank(one) - rank(other));
}

/** By name, except that tools which were listed before keep their order, and newcomers follow them. */
export function inSteadyOrder<Tool extends Pick<ToolSummary, 'name'>>(
  tools: readonly Tool[],
  before: readonly Tool[] = [],
): Tool[] {
  const places = new Map(before.map(({ name }, place) => [name, place]));
  const placeOf = ({ name }: Tool): number => places.get(name) ?? before.length;
  return [...tools].sort((one, other) => placeOf(one) - placeOf(other) || (one.name < other.name ? -1 : 1));
}
