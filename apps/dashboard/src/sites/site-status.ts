import type { BrowserView, SiteView } from '@sitebridge/protocol';
import type { StatusLabel } from '@sitebridge/ui';

/** For anything whose status came from a gateway that has since gone away. */
export const UNKNOWN: StatusLabel = { tone: 'neutral', text: 'Unknown' };

export interface SiteStatus extends StatusLabel {
  /** What the person can do about it. */
  readonly advice?: string;
}

/** The most pressing thing about a site. */
export function siteStatus(site: SiteView, browsers: readonly BrowserView[]): SiteStatus {
  const { presence, ready, waitingCards } = site;
  if (browsers.some(({ id, online }) => id === site.browserId && !online)) {
    return { tone: 'warn', text: 'Browser offline', advice: 'Start the Chrome in which you allowed this site.' };
  }
  if (!presence) {
    const advice = ready ? 'AI apps are refused until you press “Allow & open” in the side panel.' : undefined;
    return { tone: 'brand', text: 'Not allowed yet', advice };
  }
  if (waitingCards) {
    const text = `${waitingCards} ${waitingCards === 1 ? 'request' : 'requests'} waiting`;
    return { tone: 'warn', text, advice: "A card is waiting for your decision in Chrome's side panel." };
  }
  if (presence.tab === 'away') {
    const advice = 'The tab has left the allowed origins, perhaps for signing in. Nothing is read until it is back.';
    return { tone: 'warn', text: 'Tab away', advice };
  }
  if (presence.tab === 'none') {
    return { tone: 'neutral', text: 'No tab', advice: 'The site has no tab. You can open one from the side panel.' };
  }
  return ready ? { tone: 'good', text: 'Ready' } : { tone: 'brand', text: 'Waiting for sign-in' };
}
