import { inScope, isOrdinaryLink } from '@sitebridge/policy';
import { isRefusal, refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import { engage } from '../tab/input';
import { expectNavigation } from '../tab/navigation';
import { observe, type Observation } from '../tab/observe';
import { Page } from '../tab/page';
import { markOrdinary, trailOf } from '../tab/trail';
import {
  COMPOSED_WARNING,
  composedEffect,
  isOrdinaryAddress,
  outsideScope,
  resolveAddress,
  shownAddress,
} from './address';
import { outcomeOf, UNSENT_WARNING, watchFor, type Outcome, type Prepared, type Stage, type Turn } from './prepared';

export const HISTORY_VERBS = new Map([
  ['back', 'Go back'],
  ['forward', 'Go forward'],
  ['reload', 'Reload'],
]);

/** A move that did not reach its page has failed. Nothing was changed by it, so it is safe to say so. */
export async function arrivalOf(
  observation: Observation,
  address: string,
  origins: readonly string[],
): Promise<Outcome> {
  const { receipt, page, detour } = observation;
  if (!page || receipt.refusal) return outcomeOf(observation);
  if (detour || !(page instanceof Page)) return { ...receipt, refusal: detour };
  const landed = [page.url].filter((href) => isOrdinaryLink({ href, text: '', scripted: false }, origins));
  await markOrdinary(page.tabId, [address, ...landed]);
  // A page that was listed has named its wall already; a sign-in page that was asked for is no failure.
  const mayBeWall = !receipt.page || receipt.notes?.some((note) => /^(?:signed_out|captcha_detected):/.test(note));
  const wall = mayBeWall ? await page.call('wall') : null;
  if (!wall || (wall.code === 'signed_out' && page.url === address)) return receipt;
  return { ...receipt, notes: receipt.notes?.filter((note) => !note.startsWith(wall.code)), refusal: wall };
}

interface Journey {
  /** The address itself, or a move in the tab's history. */
  readonly way: string;
  readonly address: string;
  readonly ordinary: boolean;
  /** The frame that is to go, if not the page itself. */
  readonly frame?: Page;
}

export async function travel(stage: Stage, turn: Turn, { way, address, ordinary, frame }: Journey): Promise<Outcome> {
  const { scope, tabId, page } = stage;
  // Only a debugger that is there beforehand can answer "Leave site?", or a dialog of the next page.
  if (page instanceof Page) await engage(page);
  const observation = await observe(
    { ...watchFor(stage, turn), freeAddress: ordinary ? address : undefined },
    async () => {
      turn.sending();
      if (page instanceof Page) return (await (frame ?? page).call('go', way), null);
      expectNavigation(tabId);
      await chrome.tabs.update(tabId, { url: address });
      return null;
    },
  );
  return ordinary ? arrivalOf(observation, address, scope.origins) : outcomeOf(observation);
}

export async function prepareGoto({ value }: StepOf<'goto'>, stage: Stage): Promise<Prepared | Refusal> {
  const { scope, tabId, page, ahead } = stage;
  const trail = trailOf(tabId);
  const keyword = HISTORY_VERBS.has(value.toLowerCase()) ? value.toLowerCase() : undefined;
  const typed = keyword ? undefined : resolveAddress(value, stage);
  if (isRefusal(typed)) return typed;
  const here = page instanceof Page ? await page.call('whereabouts') : undefined;
  const failedUrl = page instanceof Page ? undefined : page.failedUrl;
  const history: Record<string, string | undefined> = here
    ? { back: here.back ?? trail.enteredFrom, forward: here.forward, reload: here.href }
    : { back: trail.url || scope.startUrl, reload: failedUrl };
  const address = typed ?? history[keyword ?? ''];
  if (!address)
    return refuse(
      'navigation_failed',
      `The tab has no page of the site to ${keyword === 'reload' ? 'reload' : `go ${keyword} to`}. Give an address instead.`,
    );
  if (!inScope(address, scope.origins)) return outsideScope(address, scope);

  const resends = keyword === 'reload' && trail.posted && !failedUrl;
  const ordinary = !resends && (await isOrdinaryAddress(address, stage));
  const unsent = ahead?.edited || here?.unsent;
  const personIsAway = !here && !failedUrl && !trail.ledAway;
  const warnings = [
    unsent && UNSENT_WARNING,
    resends && 'This page may have come from a form, which reloading would send again.',
    personIsAway && 'The tab is outside the site, and will leave the page that it is on.',
    !ordinary && typed && COMPOSED_WARNING,
  ];
  return {
    effect: !ordinary ? composedEffect(address) : unsent ? 'commit' : 'move',
    alwaysAsks: personIsAway,
    shown: {
      verb: HISTORY_VERBS.get(keyword ?? '') ?? 'Go to',
      destination: await shownAddress(address, stage, !typed),
      warning: warnings.filter(Boolean).join(' ') || undefined,
    },
    page: here?.page,
    seal: `${address} ${unsent}`,
    pinned: { do: 'goto', value: keyword ?? address },
    leaves: true,
    async commit(turn) {
      const outcome = await travel(stage, turn, { way: keyword ?? address, address, ordinary });
      const shown = outcome.page;
      if (!typed || shown?.heading?.url !== typed) return outcome;
      return { ...outcome, page: { ...shown, heading: { title: shown.heading.title } } };
    },
  };
}
