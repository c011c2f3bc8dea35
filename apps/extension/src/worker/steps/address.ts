import { commitEffect, inScope, isOrdinaryLink, parseAddress, redactUrl, WITHHELD } from '@sitebridge/policy';
import { isRefusal, refuse, type Effect, type Refusal } from '@sitebridge/protocol';
import type { Scope } from '../state/scope';
import { Page } from '../tab/page';
import { trailOf } from '../tab/trail';
import type { Stage } from './prepared';

/** `example.com/app` names a host; `index.html` and `users/7` are paths. */
const HOST_FIRST =
  /^(?:localhost|[^/?#:.][^/?#:]*\.(?!(?:html?|php|aspx?|jsp|json|xml|txt|md|pdf|csv|zip)\b)[^/?#:.]+)(?::\d+)?(?:[/?#]|$)/i;

export const COMPOSED_WARNING = 'This address is not an ordinary link that the site showed.';

export function outsideScope(address: string, { origins }: Scope): Refusal {
  const url = URL.parse(address);
  const where = url?.origin === 'null' ? `A ${url.protocol} address` : (url?.origin ?? 'That address');
  return refuse(
    'origin_not_allowed',
    `${where} is outside the site (${origins.join(', ')}). Only the person can add an origin.`,
  );
}

/** An address as a model gives it, whole or as a path, made absolute and checked against the site's origins. */
export function resolveAddress(typed: string, { scope, page }: Stage): string | Refusal {
  if (typed.includes(WITHHELD))
    return refuse('sensitive_field', 'That address has a part withheld. Click its link instead.');
  const named = HOST_FIRST.test(typed)
    ? parseAddress(typed)
    : URL.parse(typed, page instanceof Page ? page.url : (page.failedUrl ?? scope.startUrl));
  if (!named || isRefusal(named))
    return named ?? refuse('invalid_input', 'That is not an address. Give a URL, a path, or back, forward or reload.');
  // Typed without a scheme, a host means the site's own origin of that name.
  const own = HOST_FIRST.test(typed) && scope.origins.find((origin) => new URL(origin).host === named.host);
  if (own) named.protocol = new URL(own).protocol;
  if (named.username || named.password)
    return refuse('invalid_input', 'The address holds a user name or password. Leave them out.');
  return inScope(named.href, scope.origins) ? named.href : outsideScope(named.href, scope);
}

/** The start URL, an address that was reached by an ordinary link before, or one that the page links to in that way. */
export async function isOrdinaryAddress(address: string, { scope, tabId, page }: Stage): Promise<boolean> {
  if (address === scope.startUrl || trailOf(tabId).ordinary.includes(address)) return true;
  return (
    page instanceof Page && (await page.call('linksTo', address)).some((link) => isOrdinaryLink(link, scope.origins))
  );
}

export function composedEffect(address: string): Effect {
  const { pathname, search } = new URL(address);
  return commitEffect(pathname + search);
}

/** Through the page where there is one, since only it knows the values of its secret fields. */
export function shownAddress(address: string, { page }: Stage, own = false): Promise<string> {
  return page instanceof Page ? page.call('redactUrl', address, own) : Promise.resolve(redactUrl(address));
}
