import type { Aftermath } from '@sitebridge/page';
import { inScope } from '@sitebridge/policy';
import { isRefusal, LIMITS, refuse, type Receipt, type Refusal } from '@sitebridge/protocol';
import { filter, merge, tap } from 'rxjs';
import { Interruption } from '../interruption';
import type { Scope } from '../state/scope';
import { until } from '../until';
import type { NoPage } from './current-page';
import { finishDownload, takeDownloads, undoDownload } from './downloads';
import { frameCommits$, loads$, navigations$, newTabs$ } from './navigation';
import { join } from './opening';
import { AWAY, Page, unlessGone } from './page';
import { Settling, type Patience } from './settle';
import { sharedTab, tabsOf } from './site-tabs';
import { Traffic } from './traffic';
import { reviseTrail } from './trail';

const NEW_TAB_MS = 3_000;
/** Chrome announces a download a little after it abandons the navigation that turned into one. */
const DOWNLOAD_AFTER_ABORT_MS = 1_000;
const HELD_BACK = refuse('value_rejected', 'The browser held the form back. Correct the fields named below.');
const IS_DOWNLOAD = refuse(
  'access_denied',
  'That address is a file, and a download needs approval, so it was undone. Use a download step.',
);
const NO_DOWNLOAD = refuse('target_not_found', 'The step was taken, but no download started. See what the page shows.');
const NEVER_CAME = refuse(
  'navigation_failed',
  'The site has not answered yet, and the tab still shows the old page. Read the page later.',
);

export interface Watch extends Patience {
  readonly tabId: number;
  readonly scope: Scope;
  /** Undefined for a tab that has just been opened. */
  readonly page: Page | NoPage | undefined;
  /** The frame that gets the input, if not the page itself. */
  readonly frame?: Page;
  /** The ordinary address that the step goes to. It had no card, so it must not download. */
  readonly freeAddress?: string;
  readonly expectsDownload?: boolean;
  /** When the step began, if that was before the watch. */
  readonly since?: number;
}

export interface Observation {
  readonly receipt: Receipt;
  /** Where the tab ended up. Undefined if the step was refused, or the page stopped answering. */
  readonly page?: Page | NoPage;
  /** The input arrived, but things went another way than a next step would count on. */
  readonly detour?: Refusal;
}

function statusDetour(status: number | undefined): Refusal | undefined {
  if (status === 429)
    return refuse('rate_limited', 'The site answered 429, too many requests. Wait before trying again.');
  if (status === 401) return refuse('signed_out', 'The site answered 401. Hand over to the person to sign in.');
  if (status === 403 || status === 451)
    return refuse('access_blocked', `The site answered ${status}. Do not try to get around it; tell the person.`);
  return status && status >= 400
    ? refuse('navigation_failed', `The site answered ${status}. Check the address, or go back.`)
    : undefined;
}

async function meetTab(tabId: number, { siteId, connectionId, origins }: Scope): Promise<string> {
  const address = async (): Promise<string> => (await chrome.webNavigation.getFrame({ tabId, frameId: 0 }))?.url ?? '';
  const url = await until(address, (latest) => latest !== '' && latest !== 'about:blank', NEW_TAB_MS);
  if (!inScope(url, origins)) return 'A new tab opened outside the allowed origins. It is not shared.';
  if (tabsOf(siteId).length >= LIMITS.tabsPerSite)
    return 'A new tab opened. It is not shared, since the site has too many.';
  await join(siteId, tabId, connectionId);
  return `A new tab opened: ${sharedTab(tabId)?.handle}. Focus it with tabs to work there.`;
}

async function meetDownloads(
  { scope, freeAddress, expectsDownload }: Watch,
  since: number,
  aborted: boolean,
): Promise<(string | Refusal)[]> {
  const started = await takeDownloads(
    scope.origins,
    since,
    expectsDownload ? LIMITS.waitMs / 2 : aborted ? DOWNLOAD_AFTER_ABORT_MS : 0,
  );
  if (expectsDownload && !started.length) return [NO_DOWNLOAD];
  return Promise.all(
    started.map(({ id, url }) =>
      url === freeAddress ? undoDownload(id).then(() => IS_DOWNLOAD) : finishDownload(id, expectsDownload),
    ),
  );
}

/** Ends the step in each document, and gives the word of the one that got the input, if that is still there. */
async function conclude(page: Page, frame: Watch['page']): Promise<Aftermath | undefined> {
  const { all } = page;
  const words = await Promise.all(all.map((document) => unlessGone(document.call('conclude'))));
  return words[all.findIndex(({ documentId }) => frame instanceof Page && frame.documentId === documentId)];
}

/** Gives input to a tab, waits for the page to settle, and says what came of it. `input` may give a refusal, or a note. */
export async function observe(watch: Watch, input: () => Promise<Refusal | string | null>): Promise<Observation> {
  const { tabId, scope, page: from, frame = from, since = Date.now() } = watch;
  const traffic = new Traffic(tabId, scope.origins);
  const settling = new Settling(tabId, scope, traffic, from, watch);
  const notes: string[] = [];
  const newTabs: number[] = [];
  let loadError: string | undefined;
  const watching = merge(
    navigations$.pipe(
      filter(
        (navigation) => navigation.tabId === tabId && (navigation.kind === 'committed' || navigation.kind === 'failed'),
      ),
      tap(({ kind, error }) => {
        loadError = error;
        if (kind === 'committed') traffic.turnPage();
        settling.moved();
      }),
    ),
    frameCommits$.pipe(
      tap((commit) => commit.tabId === tabId && inScope(commit.url, scope.origins) && settling.moved()),
    ),
    merge(traffic.answers$, loads$.pipe(filter((id) => id === tabId))).pipe(tap(() => settling.nudge())),
    newTabs$.pipe(tap(([target]) => target.sourceTabId === tabId && newTabs.push(target.tabId))),
  ).subscribe();

  let given = false;
  try {
    if (from instanceof Page && from.frames.length)
      await from.callWithFrames({}, 'baseline').then(() => from.callAll('watch'));
    const said = await input();
    if (isRefusal(said)) return { receipt: { refusal: said } };
    given = true;
    if (said) notes.push(said);
    const { page, changes, stalled } = await settling.result();
    const aftermath = page instanceof Page && stalled !== 'navigation' ? await conclude(page, frame) : undefined;
    const news = [
      ...(await Promise.all(newTabs.map((id) => meetTab(id, scope)))),
      ...(await meetDownloads(watch, since, loadError === 'net::ERR_ABORTED' || (!from && !(page instanceof Page)))),
      // A field that goes back to its old value after sending the new one has not refused it.
      ...(aftermath?.refusal
        ? [traffic.wrote ? 'The page sent the new value, and then showed the old one again.' : aftermath.refusal]
        : []),
    ];
    if (stalled === 'loading') notes.push('The page is still loading.');
    notes.push(...traffic.report(), ...news.filter((item) => typeof item === 'string'), ...(aftermath?.notes ?? []));
    if (traffic.lostWrite || (stalled === 'navigation' && traffic.wrote)) {
      throw new Interruption(
        refuse('outcome_lost', `A request that writes was sent, and got no answer: ${traffic.report().join('; ')}.`),
      );
    }
    const quiet = news.length && !changes?.page;
    const receipt = {
      ...changes,
      refusal: news.find(isRefusal) ?? (aftermath?.invalid && !traffic.wrote ? HELD_BACK : undefined),
      notes: [...notes, ...(quiet ? [] : (changes?.notes ?? []))],
    };
    if (stalled === 'navigation') return { receipt, page, detour: NEVER_CAME };
    if (page instanceof Page)
      return {
        receipt,
        page,
        detour: statusDetour(traffic.documentStatus) ?? traffic.refusedWrite,
      };
    if (!page.failedUrl) await reviseTrail(tabId, () => ({ ledAway: true }));
    const failed = refuse(
      'navigation_failed',
      `The page did not load (${loadError ?? 'no reason given'}). Try again later, or go back.`,
    );
    return { receipt, page, detour: page.failedUrl ? failed : AWAY };
  } catch (error) {
    // The input is known to have arrived. What holds the page up now is part of its result.
    if (!given || !(error instanceof Interruption) || error.refusal.code === 'outcome_lost') throw error;
    // Chrome closes a new tab whose address turns out to be a file.
    const news = !from && error.refusal.code !== 'dialog_open' ? await meetDownloads(watch, since, true) : [];
    if (news.length)
      return { receipt: { notes: news.filter((item) => typeof item === 'string'), refusal: news.find(isRefusal) } };
    return { receipt: { notes: [...notes, ...traffic.report()] }, detour: error.refusal };
  } finally {
    watching.unsubscribe();
    traffic.stop();
  }
}
