// What `list_site_tools` answers.
import type { SiteTool } from '@sitebridge/protocol';
import type { ListedTool } from '../storage/tool-store';
import { isAkin, search, termsOf } from './search';
import { inFull, signature } from './signature';

export interface Listing {
  /** SiteBridge's own words. */
  readonly notes: readonly string[];
  /** The site's. */
  readonly lines: readonly string[];
}

type Listed = Pick<ListedTool, 'tool' | 'enabled'>;

const SIGNATURES = 4;
/** Of the best match's score. A weaker one is only named. */
const CLOSE = 0.45;
const NAMED = 6;
const OVERVIEW = { signatures: 6, names: 40 } as const;
const ENABLING = 'The person can enable tools under "Site tools" in the side panel.';
const NONE =
  'This site has no site tools yet. Use the page tools, or ask the person to switch on "Learn" in the side panel and use the site.';

function named(label: string, tools: readonly SiteTool[], count = NAMED): string[] {
  const more = tools.length > count ? [`…+${tools.length - count}`] : [];
  return tools.length ? [`${label}: ${[...tools.slice(0, count).map(({ name }) => name), ...more].join(' ')}`] : [];
}

function toolsOf(listed: readonly Listed[], enabled: boolean): SiteTool[] {
  return listed.filter((each) => each.enabled === enabled).map(({ tool }) => tool);
}

function overview(listed: readonly Listed[]): Listing {
  const [on, off] = [toolsOf(listed, true), toolsOf(listed, false)];
  const isFew = on.length <= OVERVIEW.signatures;
  // Short names are those of a site's main things.
  const shortest = (tools: SiteTool[]): SiteTool[] => tools.toSorted((a, b) => a.name.length - b.name.length);
  return {
    notes: [
      `${on.length} on, ${off.length} off.${isFew ? '' : ' A query gives their arguments.'}${off.length ? ` ${ENABLING}` : ''}`,
    ],
    lines: isFew
      ? [...on.map((tool) => signature(tool)), ...named('off', shortest(off))]
      : named('on', shortest(on), OVERVIEW.names),
  };
}

export function listing(listed: readonly Listed[], query: string): Listing {
  if (!listed.length) return { notes: [NONE], lines: [] };
  if (!termsOf(query).length) return overview(listed);
  const enabled = new Set(toolsOf(listed, true));
  const matches = search(
    listed.map(({ tool }) => tool),
    query,
  );
  const exact = listed.find(({ tool }) => tool.name === query);
  if (exact) {
    const akin = matches.map(({ tool }) => tool).filter((tool) => tool !== exact.tool && enabled.has(tool));
    return {
      notes: exact.enabled ? [] : [`It is off. ${ENABLING}`],
      lines: [...inFull(exact.tool), ...named('also', akin.slice(0, NAMED))],
    };
  }
  if (!matches.length) {
    const { notes, lines } = overview(listed);
    return { notes: [`Nothing matches. ${notes.join(' ')}`], lines };
  }
  const on = search([...enabled], query);
  const bar = Math.max(0, ...on.map(({ score }) => score)) * CLOSE;
  const best = on.filter(({ score }) => score >= bar).slice(0, SIGNATURES);
  const others = on.filter((match) => !best.includes(match)).map(({ tool }) => tool);
  // A tool that is off is worth its tokens only if it fits better than one that is shown.
  const weakest = Math.min(...best.map(({ score }) => score));
  const off = matches
    .filter(({ tool, score }) => !enabled.has(tool) && (!best.length || score >= weakest * 0.9))
    .map(({ tool }) => tool);
  const terms = termsOf(query);
  const lines = best.map(({ tool }) => {
    const sought = terms.filter((term) => !termsOf(tool.name).includes(term));
    return signature(tool, (name) => termsOf(name).some((word) => sought.some((term) => isAkin(word, term))));
  });
  return { notes: off.length ? [ENABLING] : [], lines: [...lines, ...named('also', others), ...named('off', off)] };
}

/** For a name that no tool has. */
export function nearest(listed: readonly Listed[], name: string): string[] {
  return named(
    'near',
    search(
      listed.map(({ tool }) => tool),
      name,
    )
      .slice(0, NAMED)
      .map(({ tool }) => tool),
  );
}
