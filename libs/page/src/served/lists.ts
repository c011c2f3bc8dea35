// Finds a page's tables and lists, and finds one again.
import type { ServedLists, ServedRows } from '@sitebridge/protocol';
import { headOf, readRows } from './cells';
import { filtersIn } from './filters';
import {
  DIALOGS,
  isHidden,
  isPrivate,
  mainOf,
  MENUS,
  PAGERS,
  shownIn,
  SURROUNDINGS,
  textIn,
  type ServedPage,
} from './markup';
import { claimedTotal, nextPage, offersMore } from './paging';

const LISTS_KEPT = 3;
const SAMPLE_ROWS = 30;
const NOT_LISTS = `${SURROUNDINGS},${MENUS},${DIALOGS},${PAGERS},[role=tablist],.nav,.tabs,.timeline`;
/** Names with digits are made for one record or one build, and these for one state. */
const UNSTEADY =
  /[^a-z_-]|^(?:odd|even|first|last|active|selected|current|open|closed|(?:un)?read|filtered)$|^(?:is|has)-/i;
const SAYS_EMPTY =
  /\b(?:(?:0|no(?: \p{L}+)?) (?:results?|records?|items?|entries|match\p{L}*|data)|no (?:\p{L}+ ){1,2}(?:found|yet)|nothing (?:here|found|to)|there are no|is empty)\b/iu;

function kindOf(element: Element): string {
  const name = [...element.classList].find((known) => !UNSTEADY.test(known));
  return name && !element.matches('tr,tbody,li') ? `${element.localName}.${CSS.escape(name)}` : element.localName;
}

/** As short as is needed to match only this element. */
function selectorOf(element: Element, root: Element): string {
  let path = '';
  for (let at: Element | null = element; at && at !== root; at = at.parentElement) {
    const [id, kind] = [at.getAttribute('id'), kindOf(at)];
    const twins = [...(at.parentElement?.querySelectorAll(':scope > *') ?? [])].filter(
      (other) => other.localName === at.localName,
    );
    const place =
      twins.filter((other) => other.matches(kind)).length > 1 ? `:nth-of-type(${twins.indexOf(at) + 1})` : '';
    path = (id && !UNSTEADY.test(id) ? `#${CSS.escape(id)}` : kind + place) + (path && ` > ${path}`);
    if (/[#.]|^table/.test(path) && root.querySelectorAll(path).length === 1) break;
  }
  return path;
}

interface Found {
  readonly holder: Element;
  readonly rows: readonly Element[];
  /** From the holder to a row. */
  readonly path: string;
}

function tablesIn(main: Element): Found[] {
  return shownIn<HTMLTableElement>(main, 'table:not([role=presentation])')
    .filter(headOf)
    .map((holder) => ({ holder, path: 'tbody > tr', rows: shownIn(holder, ':scope > tbody > tr') }));
}

/** Siblings of one kind, each with a link to a page of its own. */
function repeatsIn(page: ServedPage, main: Element): Found[] {
  const ownPage = (row: Element): string | undefined =>
    [row, ...row.querySelectorAll('a[href]')]
      .map((link) => page.resolve(link.getAttribute('href')))
      .filter((address) => address?.origin === page.url.origin && address.pathname !== page.url.pathname)
      .map((address) => address?.pathname)
      .join() || undefined;
  return [main, ...main.querySelectorAll(':has(> * + *):not(table *,p,form,form *,select)')].flatMap((holder) =>
    [...Map.groupBy(holder.children, kindOf)].flatMap(([path, siblings]) => {
      const rows = siblings.length > 1 ? siblings.filter((row) => !isHidden(row)) : [];
      const pages = new Set(rows.map(ownPage));
      return rows.length > 1 && !pages.has(undefined) && pages.size > rows.length / 2 ? { holder, path, rows } : [];
    }),
  );
}

function candidatesIn(page: ServedPage): Found[] {
  const main = mainOf(page);
  const isContent = ({ holder }: Found): boolean => !holder.closest(NOT_LISTS) && !isPrivate(holder);
  const weight = ({ rows }: Found): number =>
    (rows.length - 1) * Math.min(...rows.slice(0, SAMPLE_ROWS).map((row) => textIn(row).length), 100);
  const repeats = repeatsIn(page, main)
    .filter(isContent)
    .map((found) => ({ found, weight: weight(found) }));
  return [
    ...tablesIn(main)
      .filter(isContent)
      .sort((a, b) => b.rows.length - a.rows.length),
    ...repeats.sort((a, b) => b.weight - a.weight).map(({ found }) => found),
  ].slice(0, LISTS_KEPT);
}

export function listsIn(page: ServedPage): ServedLists {
  const lists = candidatesIn(page).map(({ holder, path, rows }) => ({
    selector: `${selectorOf(holder, page.root)} > ${path}`,
    isTable: holder.localName === 'table',
    rows: readRows(page, rows.slice(0, SAMPLE_ROWS)),
  }));
  return { lists, filters: filtersIn(page) };
}

function matching({ root }: ServedPage, selector: string): Element[] {
  try {
    return shownIn(root, selector);
  } catch {
    // The selector may have been edited by hand.
    return [];
  }
}

/** With no rows, a site keeps the list's holder or says that there are none. Rows of another kind mean a redesign. */
function isEmpty(page: ServedPage, selector: string): boolean {
  const [holder] = matching(page, selector.replace(/(?:\s*>?\s*tbody)?[\s>]+[^\s>]+$/, ''));
  const others = candidatesIn(page).filter(({ rows, holder: other }) => rows.length > (other.matches('table') ? 0 : 2));
  if (holder) return !others.some((other) => holder.contains(other.holder));
  // Links side by side, with nothing around each, are a menu.
  const hasRival = others.some(({ rows }) => rows[0]?.localName !== 'a' || rows[0].children.length > 1);
  return claimedTotal(page) === 0 || (!hasRival && SAYS_EMPTY.test(textIn(mainOf(page), NOT_LISTS)));
}

export function rowsAt(page: ServedPage, selector: string): ServedRows | null {
  const elements = matching(page, selector);
  if (!elements.length && !isEmpty(page, selector)) return null;
  const rows = readRows(page, elements);
  const next = nextPage(page, elements);
  const more = next !== undefined || (rows.length > 0 && offersMore(page, elements));
  return { rows, next, more, total: claimedTotal(page), language: page.root.lang };
}
