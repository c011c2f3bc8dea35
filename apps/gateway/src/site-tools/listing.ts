// What `list_site_tools` answers.
import type { SiteTool } from '@sitebridge/protocol';
import { effectOfTool } from '@sitebridge/site-tools';
import type { ListedTool } from '../storage/tool-store';
import { isAkin, isVerb, search, termsOf, type Match } from './search';
import { inFull, signature } from './signature';

export interface Listing {
  /** SiteBridge's own words. */
  readonly notes: readonly string[];
  /** The site's. */
  readonly lines: readonly string[];
}

type Listed = Pick<ListedTool, 'tool' | 'enabled'>;

const SIGNATURES = 5;
/** Of the best match's score. A weaker one is only named. */
const CLOSE = 0.45;
/** Characters. A query with no verb may mean any of a thing's tools. */
const ROOM = { withVerb: 360, without: 520 } as const;
const NAMED = 5;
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

/** For each word of the query that the tool's name does not have, the two shortest names that do. */
function lineFor(tool: SiteTool, query: string): string {
  const sought = termsOf(query).filter((term) => !isVerb(term) && !termsOf(tool.name).includes(term));
  const having = (names: readonly string[], term: string): string[] =>
    names.filter((name) => termsOf(name).some((word) => isAkin(word, term))).sort((a, b) => a.length - b.length);
  return signature(tool, (names) => sought.flatMap((term) => having(names, term).slice(0, 2)));
}

/** Each intention gets its line. So does a runner-up, and other close matches while the reply is short. */
function bestOf(matches: readonly Match[], query: string): Map<Match, string> {
  const bar = Math.max(0, ...matches.map(({ score }) => score)) * CLOSE;
  const close = matches.filter(({ score }) => score >= bar);
  const best = new Map<Match, string>();
  let room = termsOf(query).some(isVerb) ? ROOM.withVerb : ROOM.without;
  for (const match of [...close.filter(({ isNew }) => isNew), ...close.filter(({ isNew }) => !isNew)].slice(
    0,
    SIGNATURES,
  )) {
    const line = lineFor(match.tool, query);
    room -= line.length;
    if (room < 0 && !match.isNew && best.size > 1) break;
    best.set(match, line);
  }
  return best;
}

function oneInFull({ tool, enabled }: Listed, akin: readonly SiteTool[]): Listing {
  // Whoever asks for `orders` may be about to change one, and a line costs less than another call.
  const partner =
    effectOfTool(tool) === 'read' ? akin.slice(0, 1).filter((other) => effectOfTool(other) !== 'read') : [];
  return {
    notes: enabled ? [] : [`It is off. ${ENABLING}`],
    lines: [
      ...inFull(tool),
      ...partner.map((other) => signature(other)),
      ...named('also', akin.slice(partner.length, NAMED)),
    ],
  };
}

export function listing(listed: readonly Listed[], query: string): Listing {
  if (!listed.length) return { notes: [NONE], lines: [] };
  const exact = listed.find(({ tool }) => tool.name === query);
  if (!exact && !termsOf(query).length) return overview(listed);
  const on = search(toolsOf(listed, true), query);
  if (exact)
    return oneInFull(
      exact,
      on.map(({ tool }) => tool).filter((tool) => tool !== exact.tool),
    );
  const best = bestOf(on, query);
  // A tool that is off is worth its tokens only if it fits about as well as one that is shown.
  const bar = best.size ? Math.min(...[...best.keys()].map(({ score }) => score)) * 0.9 : 0;
  const disabled = new Set(toolsOf(listed, false));
  const all = disabled.size
    ? search(
        listed.map(({ tool }) => tool),
        query,
      )
    : [];
  const off = all.filter(({ tool, score }) => disabled.has(tool) && score >= bar).map(({ tool }) => tool);
  if (!on.length && !off.length) {
    const { notes, lines } = overview(listed);
    return { notes: [`Nothing matches. ${notes.join(' ')}`], lines };
  }
  const others = on.filter((match) => !best.has(match)).map(({ tool }) => tool);
  return {
    notes: off.length ? [ENABLING] : [],
    lines: [...best.values(), ...named('also', others), ...named('off', off)],
  };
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
