import { isRefusal, refuse, type Receipt, type Refusal } from '@sitebridge/protocol';
import { filter, merge, tap } from 'rxjs';
import { Interruption } from '../interruption';
import type { Scope } from '../state/scope';
import { fromChrome } from '../streams';
import { navigations$ } from './navigation';
import { AWAY, Page, type NoPage } from './page';
import { Settling } from './settle';
import { reviseTrail } from './site-tabs';
import { Traffic } from './traffic';

export interface Observation {
  readonly receipt: Receipt;
  /** Where the tab ended up. Undefined if the step was refused, or the page stopped answering. */
  readonly page?: Page | NoPage;
  /** Why the step did not lead to a page of the site. */
  readonly detour?: Refusal;
}

function statusDetour(status: number | undefined): Refusal | undefined {
  if (status === 429)
    return refuse('rate_limited', 'The site answered 429, too many requests. Wait before trying again.');
  if (status === 401) return refuse('signed_out', 'The site answered 401. Ask the person to sign in.');
  if (status === 403 || status === 451)
    return refuse('access_blocked', `The site answered ${status}. Do not try to get around it; tell the person.`);
  return status && status >= 400
    ? refuse('navigation_failed', `The site answered ${status}. Check the address, or go back.`)
    : undefined;
}

/** Gives input to a tab, waits for the page to settle, and says what came of it. */
export async function observe(
  tabId: number,
  scope: Scope,
  from: Page | NoPage | undefined,
  input: () => Promise<Refusal | string | null>,
): Promise<Observation> {
  const traffic = new Traffic(tabId);
  const notes: string[] = [];
  let settling: Settling | undefined;
  let moved = false;
  let loadError: string | undefined;
  const watching = merge(
    navigations$.pipe(
      filter(
        (navigation) => navigation.tabId === tabId && (navigation.kind === 'committed' || navigation.kind === 'failed'),
      ),
      tap(({ error }) => {
        moved = true;
        loadError = error;
        settling?.moved();
      }),
    ),
    fromChrome(chrome.webNavigation.onCreatedNavigationTarget).pipe(
      filter(([{ sourceTabId }]) => sourceTabId === tabId),
      tap(() => notes.push('A new tab opened. It is not shared, unless the person presses "Use current tab" there.')),
    ),
  ).subscribe();

  let given = false;
  try {
    const said = await input();
    if (isRefusal(said)) return { receipt: { refusal: said } };
    given = true;
    if (said) notes.push(said);
    traffic.expect();
    settling = new Settling(tabId, scope, traffic, from);
    if (moved) settling.moved();
    const { page, changes, stillLoading } = await settling.result();
    if (stillLoading) notes.push('The page is still loading.');
    const receipt = { ...changes, notes: [...notes, ...traffic.report(scope.origins), ...(changes?.notes ?? [])] };
    if (traffic.lostForm)
      throw new Interruption(refuse('outcome_lost', `The form was sent, and the connection broke (${loadError}).`));
    if (page instanceof Page) return { receipt, page, detour: statusDetour(traffic.documentStatus) };
    if (!page.failedUrl) await reviseTrail(tabId, () => ({ ledAway: true }));
    const failed = refuse(
      'navigation_failed',
      `The page did not load (${loadError ?? 'no reason given'}). Try again later, or go back.`,
    );
    return { receipt, page, detour: page.failedUrl ? failed : AWAY };
  } catch (error) {
    // The input is known to have arrived. What holds the page up now is part of its result.
    if (!given || !(error instanceof Interruption) || error.refusal.code === 'outcome_lost') throw error;
    return { receipt: { notes: [...notes, ...traffic.report(scope.origins)] }, detour: error.refusal };
  } finally {
    watching.unsubscribe();
    traffic.stop();
  }
}

/** For a step whose purpose was the input itself: a detour is news, not a failure. */
export function asNews({ receipt, detour }: Observation): Receipt {
  return detour ? { ...receipt, notes: [`${detour.code}: ${detour.message}`, ...(receipt.notes ?? [])] } : receipt;
}
