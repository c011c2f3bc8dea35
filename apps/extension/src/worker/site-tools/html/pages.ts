import { bareAddress } from '@sitebridge/policy';
import { isRefusal, refuse, type Incoming } from '@sitebridge/protocol';
import { isHtml, type Failure } from '../answers';
import type { Visit } from '../visit';

export const NOT_A_PAGE = refuse('request_failed', 'The site did not answer with a page. The tool may be out of date.');

export const SENT_AWAY = refuse(
  'not_found',
  'The site led to another page, as it does for a record that is not there. Check the id.',
);

export function pathOf(address: string): string {
  return URL.parse(bareAddress(address))?.pathname.replace(/\/$/, '') ?? '';
}

/** Up to a list or the start page, and not on to the record's fuller address. */
export function isSentAway(asked: string, { url, redirected }: Incoming): boolean {
  return redirected && pathOf(url).split('/').length < pathOf(asked).split('/').length;
}

export async function getPage(visit: Visit, url: string): Promise<Incoming | Failure> {
  const incoming = await visit.read({ method: 'GET', url, headers: { accept: 'text/html' } }, true);
  return isRefusal(incoming) || isHtml(incoming) ? incoming : NOT_A_PAGE;
}
