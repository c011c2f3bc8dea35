import { bareAddress } from '@sitebridge/policy';
import { isNextNumber, NEXT, SENDS } from '../extracting/extract';
import { DIALOGS, mainOf, PAGERS, shownIn, textIn, textOrName, type ServedPage } from './markup';

const RANGE_OF = /\d\s*(?:-|–|to)\s*[\d,]+\s+of\s+(\d[\d,]*)(?![\d,+])/;
const CONTROLS = 'a:is([href],[onclick]),button,input:is([type=submit],[type=button]),[role=button],[hx-get]';
/** ASP.NET's pager, and rows that load as the end comes into view. Both may stand among the rows. */
const LOADERS =
  'a[href*=__doPostBack][href*="Page$"],[hx-get]:is([hx-trigger*=revealed],[hx-trigger*=intersect]),turbo-frame[loading=lazy][src*="page="]';
const ASKS_FOR_MORE = /^(?:(?:load|show|view|see) (?:\d+ )?(?:more|older)\b|next(?: page)?\W*$)/i;
const COUNT = /^(\d[\d,]*) (?!pages?\b|per\b|of\b)\p{L}+(?: \p{L}+)?$/u;

function listPath({ origin, pathname }: URL): string {
  return origin + bareAddress(pathname).replace(/\/page\/\d+\/?$|\/$/, '');
}

export function isSameList(page: ServedPage, address: URL | null): address is URL {
  return address !== null && listPath(address) === listPath(page.url);
}

/** The address of the same list's next page. */
export function nextPage(page: ServedPage, rows: readonly Element[]): string | undefined {
  const own = new Set(rows.flatMap((row) => [...row.querySelectorAll('a')]));
  const links = [...shownIn(page.root, 'a[href]'), ...page.root.querySelectorAll('link[rel~=next]')].flatMap(
    (element) => {
      const address = page.resolve(element.getAttribute('href'));
      const leadsOn =
        isSameList(page, address) && address.pathname + address.search !== page.url.pathname + page.url.search;
      if (
        !leadsOn ||
        own.has(element as HTMLAnchorElement) ||
        element.closest(`.disabled,[aria-disabled=true],${SENDS}`)
      )
        return [];
      return { element, name: textOrName(element), href: address.href };
    },
  );
  const named = links.filter(({ name }) => name !== '' && NEXT.test(name));
  // A lone » may lead to the last page, so it counts only where nothing else does.
  const next =
    links.find(({ element }) => element.matches('[rel~=next],.next,.next-page,.next_page,.next > a')) ??
    named.find(({ name }) => /\p{L}/u.test(name)) ??
    links.find(isNextNumber) ??
    named[0];
  return next?.href;
}

/** Whether any control leads to further rows, though only a script may be able to work it. */
export function offersMore(page: ServedPage, rows: readonly Element[]): boolean {
  const main = mainOf(page);
  // A row's own "Show more" unfolds its text, but a last row may be nothing but the button.
  const isInRecord = (control: Element): boolean =>
    rows.some((row) => row.contains(control) && textIn(row) !== textIn(control));
  const leadsOn = (element: Element): boolean => {
    const name = element instanceof HTMLInputElement ? element.value : textOrName(element);
    const isNext = element.closest(PAGERS)
      ? (name !== '' && NEXT.test(name)) || ASKS_FOR_MORE.test(name) || isNextNumber({ element, name })
      : main.contains(element) && ASKS_FOR_MORE.test(name);
    const isOff = element.closest(`.disabled,:disabled,[aria-disabled=true],${DIALOGS}`);
    const href = element.getAttribute('href');
    const staysHere = href && !href.startsWith('#') && page.resolve(href)?.href === page.url.href;
    return isNext && !isOff && !staysHere && !isInRecord(element);
  };
  return shownIn(main, LOADERS).length > 0 || shownIn(page.root, CONTROLS).some(leadsOn);
}

/** The number of all rows, where a pager gives it. */
export function claimedTotal({ root }: ServedPage): number | undefined {
  const claims = shownIn(root, `${PAGERS},nav[role=navigation],.displaying-num`).flatMap((pager) => [
    RANGE_OF.exec(textIn(pager))?.[1],
    ...[...pager.childNodes].map(
      (node) => COUNT.exec(node instanceof Text && !pager.matches('nav') ? textIn(node) : '')?.[1],
    ),
  ]);
  const claim = claims.find(Boolean);
  return claim === undefined ? undefined : Number(claim.replaceAll(',', ''));
}
