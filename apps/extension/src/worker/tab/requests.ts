import { finalize, fromEventPattern, merge, type Observable } from 'rxjs';
import { lingering } from '../streams';

export interface RequestEvent {
  /** `answered`: its headers have come. */
  readonly stage: 'started' | 'answered' | 'ended';
  readonly requestId: string;
  readonly method: string;
  readonly url: string;
  readonly type: string;
  readonly statusCode?: number;
  readonly error?: string;
  readonly redirectUrl?: string;
}

const streams = new Map<number, Observable<RequestEvent>>();

/** A tab's requests. It needs no debugger, and sees only origins that Chrome has granted. */
export function requestsIn(tabId: number): Observable<RequestEvent> {
  const known = streams.get(tabId);
  if (known) return known;
  const { onBeforeRequest, onBeforeRedirect, onResponseStarted, onCompleted, onErrorOccurred } = chrome.webRequest;
  const filter: chrome.webRequest.RequestFilter = {
    urls: ['<all_urls>'],
    tabId,
    types: ['main_frame', 'sub_frame', 'xmlhttprequest', 'script', 'stylesheet'],
  };
  const at = (stage: RequestEvent['stage'], source: unknown): Observable<RequestEvent> => {
    const event = source as typeof onCompleted;
    return fromEventPattern(
      (listener) => event.addListener(listener, filter),
      (listener) => event.removeListener(listener),
      (details: Omit<RequestEvent, 'stage'>) => ({ ...details, stage }),
    );
  };
  const requests$ = merge(
    at('started', onBeforeRequest),
    at('answered', onResponseStarted),
    ...[onBeforeRedirect, onCompleted, onErrorOccurred].map((event) => at('ended', event)),
  ).pipe(
    finalize(() => streams.delete(tabId)),
    lingering(),
  );
  streams.set(tabId, requests$);
  return requests$;
}
