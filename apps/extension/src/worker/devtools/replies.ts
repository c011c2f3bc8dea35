import { LIMITS } from '@sitebridge/protocol';
import { Page } from '../tab/page';
import type { Outcome, Stage } from '../steps/prepared';
import type { Watch } from '../watch/record';

/** The origin whose addresses a reply gives as paths. */
export function homeOf({ page, scope }: Stage): string {
  return new URL(page instanceof Page ? page.url : scope.startUrl).origin;
}

/** `notes` are SiteBridge's own words, and must hold none of the page's. `text` must be redacted. */
export function reply(notes: readonly string[], text = '', maxChars: number = LIMITS.defaultReadChars): Outcome {
  const cut = text.length > maxChars ? [`Cut after ${maxChars} characters. Ask for less, or narrow it.`] : [];
  return { notes: [...notes, ...cut], page: text ? { heading: {}, text: text.slice(0, maxChars) } : undefined };
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** What a reader of the record must know of its gaps. */
export function gapNotes({ tally }: Watch, { page }: Stage, dropped: number): string[] {
  const away = !(page instanceof Page) && !page.failedUrl;
  return [
    ...(dropped ? [`${dropped} older ones are no longer kept.`] : []),
    ...(away ? ['The tab is outside the allowed origins, where nothing is recorded.'] : []),
    ...(tally.interrupted && !away ? ['Recording has had a break, so some may be missing.'] : []),
  ];
}
