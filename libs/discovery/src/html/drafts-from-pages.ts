import type { Draft, Findings } from '../model';
import { distinct } from '../names';
import type { PageFacts } from './facts';
import { formTool, sendingsOn } from './form-tools';
import { listTools } from './list-tools';
import { Routes } from './routes';

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item] as [Item, ...Item[]]);
  return [...groups.values()];
}

/** The tools of a site whose server writes its pages. */
export function draftsFromPages(pages: readonly PageFacts[]): Findings {
  const routes = new Routes(pages);
  const skipped = new Set<string>();
  const kinds = grouped(
    pages.filter(({ isByQuery }) => !isByQuery),
    ({ url, route }) => JSON.stringify([routes.patternOf(url).url, route]),
  );
  const sendings = pages.flatMap((page) => sendingsOn(page, routes, skipped));
  const found = [
    ...kinds.flatMap((same) => listTools(same, routes)),
    ...grouped(sendings, ({ key }) => key).map(formTool),
  ];
  const names = new Set<string>();
  const drafts = grouped(found, ({ key }) => key).map(([{ key, tool }]): Draft => ({
    key,
    tool: { ...tool, name: distinct(tool.name, names) },
  }));
  return { drafts, skipped: [...skipped] };
}
