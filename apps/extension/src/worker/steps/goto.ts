import { commitEffect, inScope, isOrdinaryLink, parseAddress, redactUrl, WITHHELD } from '@sitebridge/policy';
import { isRefusal, refuse, type Receipt, type Refusal, type StepOf } from '@sitebridge/protocol';
import type { Scope } from '../state/scope';
import { attach } from '../tab/debugger';
import { expectNavigation } from '../tab/navigation';
import { asNews, observe } from '../tab/observe';
import { Page } from '../tab/page';
import { markOrdinary, trailOf } from '../tab/site-tabs';
import { UNSENT_WARNING, type Prepared, type Stage } from './prepared';

const VERBS = new Map([
  ['back', 'Go back'],
  ['forward', 'Go forward'],
  ['reload', 'Reload'],
]);
/** `example.com/app` names a host; `index.html` and `users/7` are paths. */
const HOST_FIRST =
  /^(?:localhost|[^/?#:.][^/?#:]*\.(?!(?:html?|php|aspx?|jsp|json|xml|txt|md|pdf|csv)\b)[^/?#:.]+)(?::\d+)?(?:[/?#]|$)/i;

export function outsideScope(address: string, { origins }: Scope): Refusal {
  const url = URL.parse(address);
  const where = url?.origin === 'null' ? `A ${url.protocol} address` : (url?.origin ?? 'That address');
  return refuse(
    'origin_not_allowed',
    `${where} is outside the site (${origins.join(', ')}). Only the person can add an origin.`,
  );
}

function resolve(typed: string, base: string, scope: Scope): string | Refusal {
  if (typed.includes(WITHHELD))
    return refuse('sensitive_field', 'That address has a part withheld. Click its link instead.');
  const named = HOST_FIRST.test(typed) ? parseAddress(typed) : URL.parse(typed, base);
  if (!named || isRefusal(named))
    return named ?? refuse('invalid_input', 'That is not an address. Give a URL, a path, or back, forward or reload.');
  // Typed without a scheme, a host means the site's own origin of that name.
  const own = HOST_FIRST.test(typed) && scope.origins.find((origin) => new URL(origin).host === named.host);
  if (own) named.protocol = new URL(own).protocol;
  if (named.username || named.password)
    return refuse('invalid_input', 'The address holds a user name or password. Leave them out.');
  return named.href;
}

/** Takes the tab to `address`, by `way`: the address itself, or a move in the tab's history. */
export async function travel(
  { scope, tabId, page }: Stage,
  way: string,
  address: string,
  ordinary: boolean,
  sending: () => void,
): Promise<Receipt> {
  // Chrome shows a "leave this page?" dialog only after input, and only the debugger can see it.
  if (!ordinary && page instanceof Page) await attach(tabId);
  const observation = await observe(tabId, scope, page, async () => {
    sending();
    if (page instanceof Page) return (await page.call('go', way), null);
    expectNavigation(tabId);
    await chrome.tabs.update(tabId, { url: address });
    return null;
  });
  const { receipt, page: landed, detour } = observation;
  if (!landed) return asNews(observation);
  if (detour || !(landed instanceof Page)) return ordinary ? { ...receipt, refusal: detour } : asNews(observation);
  const redirected = landed.url !== address && landed.documentId !== (page as Partial<Page>).documentId;
  if (ordinary)
    await markOrdinary(tabId, [
      address,
      ...[landed.url].filter((href) => isOrdinaryLink({ href, text: '', scripted: false }, scope.origins)),
    ]);
  if (!ordinary || !redirected || !(await landed.call('summary')).signIn) return receipt;
  const notes = receipt.notes?.filter((note) => !note.startsWith('signed_out'));
  return {
    ...receipt,
    notes,
    refusal: refuse('signed_out', 'The site sent the tab to its sign-in page. Ask the person to sign in, then go on.'),
  };
}

export async function prepareGoto({ value }: StepOf<'goto'>, stage: Stage): Promise<Prepared | Refusal> {
  const { scope, tabId, page } = stage;
  const trail = trailOf(tabId);
  const keyword = VERBS.has(value.toLowerCase()) ? value.toLowerCase() : undefined;
  const typed = keyword
    ? undefined
    : resolve(value, page instanceof Page ? page.url : (page.failedUrl ?? scope.startUrl), scope);
  if (isRefusal(typed)) return typed;
  const here = page instanceof Page ? await page.call('whereabouts', typed) : undefined;
  const history: Record<string, string | undefined> = here
    ? { back: here.back ?? trail.enteredFrom, forward: here.forward, reload: here.href }
    : { back: trail.url || scope.startUrl, reload: (page as Exclude<Stage['page'], Page>).failedUrl };
  const address = typed ?? history[keyword ?? ''];
  if (!address)
    return refuse(
      'navigation_failed',
      `The tab has no page of the site to ${keyword === 'reload' ? 'reload' : `go ${keyword} to`}. Give an address instead.`,
    );
  if (!inScope(address, scope.origins)) return outsideScope(address, scope);

  const resends = keyword === 'reload' && trail.posted;
  const known = address === scope.startUrl || trail.ordinary.includes(address);
  const ordinary = !resends && (known || (here?.links.some((link) => isOrdinaryLink(link, scope.origins)) ?? false));
  const personIsAway = !(page instanceof Page) && !page.failedUrl && !trail.ledAway;
  const warnings = [
    here?.unsent && UNSENT_WARNING,
    resends && 'This page came from a form. Reloading may send the form again.',
    personIsAway && 'The tab is outside the site, and will leave the page that it is on.',
    !ordinary && typed && 'This address is not an ordinary link that the site showed.',
  ];
  const { pathname, search } = new URL(address);
  return {
    effect: !ordinary ? commitEffect(pathname + search) : here?.unsent ? 'commit' : 'move',
    alwaysAsks: personIsAway,
    shown: {
      verb: VERBS.get(keyword ?? '') ?? 'Go to',
      destination: redactUrl(address),
      warning: warnings.filter(Boolean).join(' ') || undefined,
    },
    page: here?.page,
    seal: `${address} ${here?.unsent}`,
    commit: (sending) => travel(stage, keyword ?? address, address, ordinary, sending),
  };
}
