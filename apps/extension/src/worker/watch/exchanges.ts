// Finished requests as they were really sent, for learning. Nothing here is redacted, so nothing here is stored.
import { inScope } from '@sitebridge/policy';
import { EXTENSION_ORIGIN } from '@sitebridge/protocol';
import type { Protocol } from 'devtools-protocol';
import { Subject, type Observable } from 'rxjs';
import { isOn } from '../state/scope';
import { command } from '../tab/debugger';
import type { DebuggerEvent, Session } from '../tab/debugger-protocol';
import type { Hearing } from './hearing';
import { responseText } from './response-text';

type Headers = Readonly<Record<string, string>>;

/** A successful request by an allowed document to an allowed origin. Header names are in lower case. */
export interface Exchange {
  readonly tabId: number;
  readonly siteId: string;
  /** Of the document that made it. */
  readonly origin: string;
  readonly isDocument: boolean;
  readonly method: string;
  readonly url: string;
  readonly headers: Headers;
  /** Null for a body that Chrome no longer has. */
  readonly sent?: string | null;
  readonly status: number;
  readonly received: Headers;
  readonly text: string;
}

interface Underway {
  readonly request: Protocol.Network.Request;
  readonly isDocument: boolean;
  readonly sent: Promise<string | null | undefined>;
  response?: Protocol.Network.Response;
}

/** Not the script in the page's own world, which the page's requests pass through. */
const CONTENT_SCRIPT = `${EXTENSION_ORIGIN}/content.js`;
const UNDERWAY_KEPT = 200;
const TYPES = ['Document', 'Fetch', 'XHR'];
const TEXT = /json|html|yaml|text\/plain|graphql|openapi/;

const underway = new Map<string, Underway>();
const exchanges = new Subject<Exchange>();
export const exchanges$: Observable<Exchange> = exchanges;

function lowered(headers: Headers): Headers {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}

function begin(session: Session, sending: Protocol.Network.RequestWillBeSentEvent): void {
  const { requestId, request, type = '', initiator } = sending;
  // What a site tool sends is known already.
  if (!TYPES.includes(type) || (type !== 'Document' && initiator.stack?.callFrames[0]?.url === CONTENT_SCRIPT)) return;
  // The event leaves out a long body, and one that holds a blob.
  const sent =
    request.hasPostData && request.postData === undefined && type !== 'Document'
      ? command(session, 'Network.getRequestPostData', { requestId }).then(
          ({ postData }) => postData,
          () => null,
        )
      : Promise.resolve(request.postData);
  const [oldest = ''] = underway.set(requestId, { request, sent, isDocument: type === 'Document' }).keys();
  if (underway.size > UNDERWAY_KEPT) underway.delete(oldest);
}

async function finish({ watch, origins }: Hearing, session: Session, requestId: string): Promise<void> {
  const [found, record] = [underway.get(requestId), watch.requests.get(requestId)];
  underway.delete(requestId);
  if (!found?.response || !record || record.blind || !inScope(found.request.url, origins)) return;
  const { request, response, isDocument } = found;
  // A 304 brings the answer that Chrome had kept.
  const status = response.status === 304 ? 200 : response.status;
  if (status < 200 || status >= 300) return;
  const text = TEXT.test(response.mimeType) ? await responseText(session, requestId) : '';
  exchanges.next({
    ...{ tabId: watch.tabId, siteId: watch.tally.siteId, origin: record.origin, isDocument, status },
    ...{ method: request.method, url: request.url, headers: lowered(request.headers), sent: await found.sent },
    ...{ received: lowered(response.headers), text: text ?? '' },
  });
}

/** After `hearNetwork`, whose record says that the request is an allowed document's. */
export function hearExchanges(hearing: Hearing, { method, params, session }: DebuggerEvent): void {
  if (!isOn(hearing.watch.tally.siteId, 'learn')) return;
  if (method === 'Network.requestWillBeSent') {
    underway.delete(params.requestId);
    if (hearing.watch.requests.get(params.requestId)) begin(session, params);
  } else if (method === 'Network.responseReceived') {
    const found = underway.get(params.requestId);
    if (found) found.response = params.response;
  } else if (method === 'Network.loadingFinished' || method === 'Network.loadingFailed')
    // Chrome reports an answer with no content, or one that the page never reads, as cancelled.
    void finish(hearing, session, params.requestId);
}
