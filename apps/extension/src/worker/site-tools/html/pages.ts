import { isRefusal, refuse, type Incoming } from '@sitebridge/protocol';
import { isHtml, type Failure } from '../answers';
import type { Visit } from '../visit';

export const NOT_A_PAGE = refuse('request_failed', 'The site did not answer with a page. The tool may be out of date.');

export function pathOf(address: string): string {
  return URL.parse(address)?.pathname.replace(/\/$/, '') ?? '';
}

export async function getPage(visit: Visit, url: string): Promise<Incoming | Failure> {
  const incoming = await visit.read({ method: 'GET', url, headers: { accept: 'text/html' } }, true);
  return isRefusal(incoming) || isHtml(incoming) ? incoming : NOT_A_PAGE;
}
