// Records the requests that a tab's allowed documents make. Response bodies stay with Chrome until they are asked for.
import {
  CANCELLED,
  harmlessHeaders,
  hasFailed,
  isStructured,
  keptHeaders,
  outcomeOf,
  parseBody,
  shorten,
  type RequestRecord,
} from '@sitebridge/devtools';
import { inScope, WITHHELD } from '@sitebridge/policy';
import { EXTENSION_ORIGIN } from '@sitebridge/protocol';
import type { Protocol } from 'devtools-protocol';
import { keepScriptAnswer } from '../devtools/code/script-answers';
import type { DebuggerEvent } from '../tab/debugger-protocol';
import { BY_NAME, noteMessage, originBehind, STACK_DEPTH, type Hearing } from './hearing';
import { isExtensionCode } from './realms';
import { addHop, addWireHeaders, learnNamed } from './wire';

type Sending = Protocol.Network.RequestWillBeSentEvent;

const URL_CHARS = 2_000;

/** Kept while a request is under way, in case it fails. */
const stacks = new WeakMap<RequestRecord, Protocol.Runtime.StackTrace>();

/** The allowed origin whose document makes the request, if one does. */
function originOf({ realm, origins }: Hearing, { documentURL, frameId, type, initiator }: Sending): string | undefined {
  const callers = initiator.stack?.callFrames.filter(({ url }) => !url.startsWith(EXTENSION_ORIGIN)) ?? [];
  if (callers.length && callers.every(({ url }) => isExtensionCode(url))) return undefined;
  if (inScope(documentURL, origins)) return new URL(documentURL).origin;
  if (type === 'Document' || !/^(?:about|blob):/.test(documentURL)) return undefined;
  const origin = [...realm.contexts.values()].find((context) => context.frameId === frameId)?.origin ?? '';
  return origins.includes(origin) ? origin : undefined;
}

async function keepSentBody(hearing: Hearing, request: RequestRecord, text: string, type?: string): Promise<void> {
  const body = await parseBody(text, type);
  if (isStructured(body)) learnNamed(hearing, [['', JSON.stringify(body.data)]]);
  request.sentBody = isStructured(body) ? { ...body, data: BY_NAME.data(body.data) } : body;
  hearing.watch.requests.save(request);
}

function begin(
  hearing: Hearing,
  origin: string,
  sending: Omit<Sending, 'loaderId' | 'documentURL'>,
  blind = false,
): void {
  const { watch, realm, origins } = hearing;
  const {
    requestId,
    request: { url, method, headers, postData, hasPostData },
    initiator: { stack },
  } = sending;
  const address = new URL(url);
  learnNamed(hearing, [...Object.entries(headers), ...address.searchParams]);
  const request: RequestRecord = {
    ...{ origin, requestId, method, blind, id: watch.newId('requests'), at: sending.wallTime * 1_000 },
    sessionId: realm.session.sessionId,
    url: blind && !inScope(url, origins) ? `${address.origin}/${WITHHELD}` : shorten(BY_NAME.url(url), URL_CHARS),
    type: (sending.type ?? 'other').toLowerCase(),
    initiator: realm.stack(stack, 1)[0],
    started: sending.timestamp,
    sent: keptHeaders(headers),
    sentBody: hasPostData || undefined,
    credentialed: Object.keys(headers).some((name) => /^authorization$/i.test(name)),
  };
  if (stack) stacks.set(request, stack);
  watch.requests.add(request);
  addHop(hearing, request, sending.redirectResponse !== undefined && !sending.redirectHasExtraInfo);
  if (postData) void keepSentBody(hearing, request, postData, request.sent['content-type']);
}

function answered(hearing: Hearing, request: RequestRecord, response: Protocol.Network.Response): void {
  const { status, headers, mimeType, timing, fromDiskCache, fromServiceWorker } = response;
  learnNamed(hearing, Object.entries(headers));
  const received = { ...keptHeaders(headers), ...request.received };
  const isOurs = inScope(response.url, hearing.origins);
  // Where the tab or a frame is sent outside the allowed origins is not told.
  if (
    request.type === 'document' &&
    !inScope(URL.parse(received['location'] ?? '', response.url)?.href ?? '', hearing.origins)
  )
    received['location'] = '(outside the allowed origins)';
  Object.assign(request, { status, mime: mimeType, received: isOurs ? received : harmlessHeaders(received) });
  request.from ??= fromServiceWorker ? 'service worker' : fromDiskCache ? 'cache' : undefined;
  const span = (start: number, end: number): number | undefined => (start < 0 ? undefined : Math.round(end - start));
  request.timing = timing && {
    queued: span(0, Math.max(0, timing.requestTime - request.started) * 1_000),
    dns: span(timing.dnsStart, timing.dnsEnd),
    connect: span(timing.connectStart, timing.connectEnd),
    wait: span(timing.sendEnd, timing.receiveHeadersEnd),
  };
}

/** `timestamp` is on Chrome's own clock. The worker hears of it later, and the error that it caused must not seem to come first. */
function noteFailure(hearing: Hearing, request: RequestRecord, timestamp: number): void {
  if (!hasFailed(request)) return;
  const { id, origin, method, url } = request;
  const [path = '', outcome] = [url.split('?')[0], outcomeOf(request)];
  const stack = hearing.realm.stack(stacks.get(request), STACK_DEPTH);
  const severity = path.endsWith('/favicon.ico') ? 'info' : 'error';
  const message = {
    origin,
    severity,
    stack,
    at: request.at + (timestamp - request.started) * 1_000,
    request: id,
    text: `${method} ${url} ${outcome}`,
  } as const;
  noteMessage(hearing, message, `${method} ${path.replace(/(?<=[^/]\/)\d+\b/g, '')} ${outcome}`);
}

function ended(request: RequestRecord, timestamp: number): void {
  request.timing = { ...request.timing, total: Math.max(0, Math.round((timestamp - request.started) * 1_000)) };
  stacks.delete(request);
}

function sent(hearing: Hearing, sending: Sending): void {
  const { requests } = hearing.watch;
  const hop = sending.redirectResponse && requests.get(sending.requestId);
  if (hop && sending.redirectResponse) {
    answered(hearing, hop, sending.redirectResponse);
    ended(hop, sending.timestamp);
    // The next hop takes over its id with the debugger.
    requests.remove(hop);
    requests.add(Object.assign(hop, { redirected: true, requestId: `${hop.requestId} ${hop.id}` }));
  }
  const origin = sending.request.url.startsWith('http') && originOf(hearing, sending);
  if (origin) begin(hearing, origin, sending, hop && (hop.blind || !inScope(hop.url, hearing.origins)));
}

function failed(hearing: Hearing, request: RequestRecord, failure: Protocol.Network.LoadingFailedEvent): void {
  const { canceled, errorText, corsErrorStatus, blockedReason } = failure;
  const wasTold = hasFailed(request);
  const cause = corsErrorStatus ? `CORS ${corsErrorStatus.corsError}` : blockedReason && `blocked by ${blockedReason}`;
  request.error = canceled ? CANCELLED : (cause ?? errorText);
  if (!wasTold) noteFailure(hearing, request, failure.timestamp);
  ended(request, failure.timestamp);
}

function socketOpened(hearing: Hearing, { requestId, url, initiator }: Protocol.Network.WebSocketCreatedEvent): void {
  const origin = originBehind(hearing, initiator?.stack);
  const request = { url, method: 'GET', headers: {} } as Protocol.Network.Request;
  const sending = {
    requestId,
    request,
    type: 'WebSocket',
    redirectHasExtraInfo: false,
    timestamp: 0,
    wallTime: Date.now() / 1_000,
  } as const;
  if (origin) begin(hearing, origin, { ...sending, initiator: initiator ?? { type: 'other' } });
}

/** Chrome says nothing more of the requests of a page that is left. */
function pageLeft({ watch: { requests } }: Hearing): void {
  for (const request of requests.all.filter((candidate) => outcomeOf(candidate) === 'pending'))
    requests.save(Object.assign(request, { error: CANCELLED }));
}

function progress(hearing: Hearing, request: RequestRecord, { method, params, session }: DebuggerEvent): void {
  if (method === 'Network.responseReceived') {
    request.error = undefined;
    answered(hearing, request, params.response);
    noteFailure(hearing, request, params.timestamp);
    if (request.type === 'script') keepScriptAnswer(hearing, request);
  } else if (method === 'Network.requestServedFromCache') request.from = 'cache';
  else if (method === 'Network.loadingFailed') failed(hearing, request, params);
  else if (method === 'Network.webSocketHandshakeResponseReceived') request.status = params.response.status;
  else if (method === 'Network.webSocketClosed' && !request.status) request.error = 'closed';
  else if (method === 'Network.loadingFinished') {
    // A frame's document is asked for by its parent, and arrives in the frame's own session.
    Object.assign(request, { bytes: params.encodedDataLength, sessionId: session.sessionId });
    ended(request, params.timestamp);
  } else return;
  hearing.watch.requests.save(request);
}

export function hearNetwork(hearing: Hearing, event: DebuggerEvent): void {
  const { method, params, session } = event;
  if (method === 'Network.requestWillBeSent') return sent(hearing, params);
  if (method === 'Network.requestWillBeSentExtraInfo')
    return addWireHeaders(hearing, params.requestId, 'sent', params.headers);
  if (method === 'Network.responseReceivedExtraInfo')
    return addWireHeaders(hearing, params.requestId, 'received', params.headers);
  if (method === 'Network.webSocketCreated') return socketOpened(hearing, params);
  if (method === 'Page.frameNavigated' && !params.frame.parentId && !session.sessionId) return pageLeft(hearing);
  const request = method.startsWith('Network.') && hearing.watch.requests.get((params as Sending).requestId);
  if (request) progress(hearing, request, event);
}
