import { plainText } from '@sitebridge/policy';
import { distinctUntilChanged, map, merge, tap, type Observable } from 'rxjs';
import type { Action } from '../../shared/stored';
import { actions } from '../state/cells';
import { eachInTurn, fromChrome } from '../streams';
import { waitingCards } from './actions';

const NOTIFICATION = 'cards';

let focusedWindow: number | undefined;

async function show(cards: readonly Action[]): Promise<void> {
  await chrome.action.setBadgeText({ text: cards.length ? String(cards.length) : '' });
  const card = cards.at(-1)?.proposal?.card;
  if (!card) return void (await chrome.notifications.clear(NOTIFICATION));
  await chrome.action.setBadgeBackgroundColor({ color: '#b3261e' });
  focusedWindow = (await chrome.windows.getLastFocused().catch(() => undefined))?.id;
  // The system keeps notifications and shows them on the lock screen, so this has no page content, and no Approve button.
  await chrome.notifications.create(NOTIFICATION, {
    type: 'basic',
    iconUrl: 'icons/128.png',
    title: cards.length > 1 ? `${cards.length} actions wait for you` : 'An action waits for you',
    message: plainText(`${card.connection} asks to act on ${card.site}. Answer in the SiteBridge side panel.`),
  });
}

/** Chrome opens the panel only straight from a click, with no `await` before it, so the window is looked up beforehand. */
function openPanel(): void {
  if (focusedWindow === undefined) return;
  const windowId = focusedWindow;
  Promise.all([chrome.sidePanel.open({ windowId }), chrome.windows.update(windowId, { focused: true })]).catch(
    console.warn,
  );
}

/** The badge and the notification, for as long as any card waits. */
export const attention$: Observable<unknown> = merge(
  actions.value$.pipe(
    map(waitingCards),
    distinctUntilChanged((a, b) => a.length === b.length && a.at(-1)?.ticket.id === b.at(-1)?.ticket.id),
    eachInTurn(show),
  ),
  fromChrome(chrome.notifications.onClicked).pipe(tap(openPanel)),
);
