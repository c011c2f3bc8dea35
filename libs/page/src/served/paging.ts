import { isNextNumber, NEXT, SENDS } from '../extracting/extract';
import { PAGERS, shownIn, textIn, textOrName, type ServedPage } from './markup';

const RANGE_OF = /\d\s*(?:-|–|to)\s*[\d,]+\s+of\s+(\d[\d,]*)(?![\d,+])/;
const COUNT = /^(\d[\d,]*) (?!pages?\b|per\b|of\b)\p{L}+(?: \p{L}+)?$/u;

function listPath({ origin, pathname }: URL): string {
  return origin + pathname.replace(/\/page\/\d+\/?$|\/$/, '');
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
