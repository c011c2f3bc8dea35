// A table or a list gives a tool that reads it, and one that reads the page of a row.
import { actsByText, isSecretParameter } from '@sitebridge/policy';
import type { Param } from '@sitebridge/protocol';
import type { AddressPattern } from '../addresses';
import { nameField } from '../columns';
import type { Draft } from '../model';
import { plural, toolName } from '../names';
import { pagingParam } from '../paging-names';
import { plainName, type InputFacts, type ListFacts, type PageFacts } from './facts';
import { mergedInputs, paramFor } from './params';
import { holesOf, isHole, isVerb, mayBeFetched, nounOf, partsOf, type Routes } from './routes';

const SHOWN = 6;
/** Every tool sorts and pages by itself. */
const NOT_A_FILTER =
  /^(?:[ops]|e|all|sort\w*|order\w*|dir(?:ection)?|utf8|commit|lang|locale|format|action|next|url|\w+_isnull)$/;
const FILLER = /^(?:text|index|link|field|button|column_\d+|actions?)$/;

function isFilter({ name, kind }: InputFacts): boolean {
  const isSearch = name === 's' && kind === 'text';
  return (
    isSearch ||
    !(NOT_A_FILTER.test(plainName(name)) || pagingParam(name) || isSecretParameter(name) || actsByText(name))
  );
}

function shownOf(ids: readonly string[], lists: readonly ListFacts[], names: readonly string[]): string[] {
  const isUsed = (name: string): boolean =>
    lists.some(({ columns }) => columns.some((one) => one.name === name && one.filled));
  const telling = names.filter((name) => !FILLER.test(name) && isUsed(name));
  const chosen = [...ids.slice(-1), nameField(names) ?? [], ...(telling.length ? telling : names)].flat();
  return [...new Set(chosen)].slice(0, SHOWN);
}

function hasData({ columns }: ListFacts): boolean {
  return columns.filter(({ filled }) => filled).length > 1;
}

/** A start page's feed, or "see also" on a record's page, leads to records and is not their list. */
function isAbout(page: string, link: string): boolean {
  const last = partsOf(page).at(-1);
  return last === undefined ? partsOf(link).length <= 2 : !isHole(last);
}

function getTool(link: AddressPattern): Draft {
  const noun = nounOf(link.url) || 'record';
  return {
    key: `page ${link.url}`,
    tool: {
      name: toolName('get', noun),
      description: `Read one ${noun.replaceAll('_', ' ')}'s page.`,
      source: 'page',
      params: holesOf(link),
      steps: [{ do: 'fetch', request: { method: 'GET', url: link.url }, html: true }],
    },
  };
}

/** `pages` are visits to one address pattern. */
export function listTools(pages: readonly [PageFacts, ...PageFacts[]], routes: Routes): Draft[] {
  const address = routes.patternOf(pages[0].url);
  const last = partsOf(address.url).findLast((part) => !isVerb(part)) ?? '';
  const seen = pages.flatMap((page) => page.lists.map((list) => ({ list, link: routes.linkOf(page, list) })));
  // Without addresses of their own, only a table's rows are records, and not on a page about one record.
  const best = seen.find(({ list, link }) =>
    link ? isAbout(address.url, link.url) || list.isTable : list.isTable && hasData(list) && !isHole(last),
  );
  if (!best || !mayBeFetched(address.url)) return [];
  const {
    link,
    list: { selector },
  } = best;
  const lists = seen.map(({ list }) => list).filter((list) => list.selector === selector);
  const own = link ? nounOf(link.url) : '';
  const things = plural((isHole(last) ? `${nounOf(address.url)}_${own}` : nounOf(address.url) || own) || 'row');

  const holes = holesOf(address);
  const taken = new Set(holes.map(({ name }) => name));
  const filters = mergedInputs(pages.flatMap((page) => page.filters)).filter(
    (input) => isFilter(input) && !(input.name in pages[0].route),
  );
  // Sites write yes and no in many ways, so the page is asked.
  const params = filters.map((input): Param => ({
    ...paramFor(input, taken),
    ...(input.kind === 'boolean' && { lookup: 'page' }),
  }));
  const query = {
    ...pages[0].route,
    ...Object.fromEntries(filters.map(({ name }, index) => [name, { $param: params[index]?.name ?? '' }])),
  };
  const ids = Object.keys(link?.values ?? {});
  const names = [...new Set(lists.flatMap(({ columns }) => columns.map(({ name }) => name)))];
  const list: Draft = {
    key: `list ${address.url} ${String(new URLSearchParams(pages[0].route))}`.trim(),
    tool: {
      name: toolName('list', ...Object.values(pages[0].route), things),
      description: `List ${things.replaceAll('_', ' ')}.`,
      source: 'page',
      params: [...holes, ...params],
      steps: [
        {
          do: 'fetch',
          request: { method: 'GET', url: address.url, ...(Object.keys(query).length > 0 && { query }) },
          html: { selector, ...(link && { link: link.url }) },
          paging: { by: 'link' },
          fields: [...new Set([...ids, ...names])],
          shown: shownOf(ids, lists, names),
        },
      ],
    },
  };
  return link ? [list, getTool(link)] : [list];
}
