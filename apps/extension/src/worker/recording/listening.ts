// Keeps the documents of a recorded tab listening, and no others.
import type { Sighting } from '@sitebridge/page';
import { inScope, redactUrl, WITHHELD } from '@sitebridge/policy';
import { isRefusal, randomHex, RecordedStep, refuse, type Refusal } from '@sitebridge/protocol';
import { filter, merge, type Observable } from 'rxjs';
import type { PageNotice, StopRecording } from '../../shared/page-call';
import { stored } from '../state/cell';
import { allowances, siteTabs } from '../state/cells';
import { originsOf, scopeChanges$, scopeOf } from '../state/scope';
import { eachInTurn, fromChrome } from '../streams';
import { currentPage } from '../tab/current-page';
import { dialogIn } from '../tab/dialogs';
import { frameCommits$, navigations$, type Navigation } from '../tab/navigation';
import { focusTab } from '../tab/opening';
import { Page, unlessBlocked } from '../tab/page';
import { sharedTab, tabsOf } from '../tab/site-tabs';
import { REASONS, recordings, reviseRecording, withNote, withSighting } from './recordings';

const STOP_MS = 1_000;
const BY_ADDRESS_BAR = ['typed', 'auto_bookmark', 'generated', 'keyword'];

/** Tabs in which an AI app is at work. Its input is as trusted as the person's, so only the time tells them apart. */
const muted = new Set<number>();

function siteRecordedIn(tabId: number | undefined): string | undefined {
  return Object.keys(recordings.value).find((id) => tabId !== undefined && recordings.value[id]?.tabId === tabId);
}

/** An address to go back to. Of one that holds a secret, only the path may do. */
export function gotoFor(shown: string): Sighting {
  const value = [shown, shown.replace(/[?#].*/s, '')].find((url) => !url.includes(WITHHELD) && !url.endsWith('…'));
  return value ? { do: 'goto', value } : { leftOut: 'secret', target: "The page's address" };
}

/** Gives the page's address, redacted, if it now listens. */
async function listen(siteId: string, tabId: number): Promise<string | undefined> {
  const scope = scopeOf({ siteId, connectionId: null });
  const page = isRefusal(scope) || dialogIn(tabId) ? undefined : await currentPage(tabId, scope, 0);
  if (!(page instanceof Page) || muted.has(tabId)) return undefined;
  const [address] = await page.callAll('record').catch(() => []);
  // It may have been stopped while the call was on its way.
  if (muted.has(tabId) || siteRecordedIn(tabId) !== siteId) return void (await silence(tabId));
  const listening = URL.parse(address ?? '')?.pathname;
  await reviseRecording(siteId, (now) => (now?.tabId === tabId ? { ...now, listening } : now));
  return address;
}

/** Not a page call, which is refused once the person has paused SiteBridge or taken the tab back. */
async function silence(tabId: number): Promise<void> {
  const asked = chrome.tabs.sendMessage<StopRecording, unknown>(tabId, { stopRecording: true });
  await note(tabId, await unlessBlocked(tabId, asked, dialogIn(tabId) ? 0 : STOP_MS).catch(() => undefined));
}

function parsed(said: unknown): Sighting | undefined {
  const { leftOut, target } = (said ?? {}) as Partial<Record<string, unknown>>;
  const reason = (Object.keys(REASONS) as (keyof typeof REASONS)[]).find((known) => known === leftOut);
  return reason
    ? { leftOut: reason, target: RecordedStep.shape.target.safeParse(target).data }
    : RecordedStep.safeParse(said).data;
}

async function note(tabId: number | undefined, said: unknown): Promise<void> {
  const [siteId, seen] = [siteRecordedIn(tabId), parsed(said)];
  if (siteId && seen)
    await reviseRecording(siteId, (now) => (now && now.tabId === tabId ? withSighting(now, seen) : now));
}

export async function startRecording(siteId: string): Promise<Refusal | null> {
  const scope = scopeOf({ siteId, connectionId: null });
  if (isRefusal(scope)) return refuse('access_denied', 'SiteBridge is paused, or the site is not allowed.');
  if (recordings.value[siteId]) return refuse('conflict', 'There is a recording already. Save or discard it first.');
  const open = tabsOf(siteId).filter(({ state }) => state === 'open');
  const [front] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  const tabId = (open.find((tab) => tab.tabId === front?.id) ?? open[0])?.tabId;
  if (tabId === undefined) return refuse('tab_closed', 'The site has no open tab. Open it first.');
  await reviseRecording(siteId, () => ({ id: randomHex(8), steps: [], notes: [], tabId }));
  const address = await listen(siteId, tabId);
  if (address === undefined) {
    await discardRecording(siteId);
    return refuse('page_unresponsive', 'The page is busy, or shows a dialog. Look at the tab, then try again.');
  }
  await note(tabId, gotoFor(address));
  await focusTab(tabId);
  return null;
}

export async function stopRecording(siteId: string, cause?: string): Promise<void> {
  const tabId = recordings.value[siteId]?.tabId;
  if (tabId === undefined) return;
  await unrecorded(tabId, () =>
    reviseRecording(siteId, (now) => {
      const ended = now && { id: now.id, steps: now.steps, notes: now.notes };
      return ended && cause ? withNote(ended, `The recording ended because ${cause}.`) : ended;
    }),
  );
}

export async function discardRecording(siteId: string): Promise<void> {
  await stopRecording(siteId);
  await reviseRecording(siteId, () => undefined);
}

/** Nothing that happens in the tab during `work` is recorded. */
export async function unrecorded<Result>(tabId: number | undefined, work: () => Promise<Result>): Promise<Result> {
  if (tabId === undefined || !siteRecordedIn(tabId)) return work();
  muted.add(tabId);
  try {
    await silence(tabId);
    return await work();
  } finally {
    muted.delete(tabId);
    const siteId = siteRecordedIn(tabId);
    if (siteId) await listen(siteId, tabId).catch(() => undefined);
  }
}

/** A link or a form is recorded by its click. The address bar and the Back button leave only a navigation. */
async function arrive(navigation: Omit<Navigation, 'kind'> & Partial<Navigation>): Promise<void> {
  const { kind, tabId, url, transitionType = '' } = navigation;
  const siteId = siteRecordedIn(tabId);
  if (!siteId || muted.has(tabId) || (kind && !inScope(url, originsOf(siteId)))) return;
  const { transitionQualifiers = [] } = navigation as { transitionQualifiers?: string[] };
  const byHand =
    (kind === 'committed' && BY_ADDRESS_BAR.includes(transitionType)) || transitionQualifiers.includes('forward_back');
  if (kind && byHand) await note(tabId, gotoFor(redactUrl(url)));
  await listen(siteId, tabId);
}

/** Also at the worker's start, since the last one may have died while a tab was muted. */
async function review(): Promise<void> {
  for (const [siteId, { tabId }] of Object.entries(recordings.value)) {
    const tab = sharedTab(tabId);
    if (!allowances.value[siteId]) await discardRecording(siteId);
    else if (tab?.siteId !== siteId) await stopRecording(siteId, 'the tab was closed or taken back');
    else if (tab.state === 'away') await stopRecording(siteId, 'the tab left the site');
    else if (isRefusal(scopeOf({ siteId, connectionId: null }))) await stopRecording(siteId, 'SiteBridge was paused');
    else await listen(siteId, tab.tabId);
  }
}

/** An event may be what woke the worker, so each waits for storage to load. */
export const recording$: Observable<unknown> = merge(
  fromChrome(chrome.runtime.onMessage).pipe(
    filter(([message]) => (message as PageNotice).recorded !== undefined),
    eachInTurn(async ([message, { tab, origin = '' }]) => {
      await stored();
      if (inScope(origin, originsOf(siteRecordedIn(tab?.id) ?? '')))
        await note(tab?.id, (message as PageNotice).recorded);
    }),
  ),
  merge(navigations$.pipe(filter(({ kind }) => kind === 'committed' || kind === 'routed')), frameCommits$).pipe(
    eachInTurn((navigation) => stored().then(() => arrive(navigation))),
  ),
  merge(scopeChanges$, siteTabs.value$).pipe(eachInTurn(review)),
);
