import {
  bodyText,
  harmlessHeaders,
  headerLines,
  isPublicFile,
  parseBody,
  relativeTo,
  requestLine,
  type Body,
  type BodyView,
  type RequestRecord,
} from '@sitebridge/devtools';
import { inScope, type Redactor } from '@sitebridge/policy';
import { isRefusal, LIMITS, refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import { looking, type Outcome, type Prepared, type Stage } from '../steps/prepared';
import { command } from '../tab/debugger';
import { responseText } from '../watch/response-text';
import { redactorFor, scrubbed } from '../watch/known-secrets';
import { requireWatch } from '../watch/watching';
import { homeOf, reply } from './replies';
import { requestsOf } from './requests';

/** A body, or why there is none to show. */
type Found = Body | string;

const FOREIGN = 'withheld, since it is not of an allowed origin, nor a public static file';
const GONE = `not kept by Chrome, which keeps none over ${LIMITS.keptBodyBytes / 2 ** 20} MiB, and the latest only`;
const TEXT = /^text\/|json|xml|script|urlencoded|graphql/;

async function sentBody(request: RequestRecord, { tabId, scope }: Stage): Promise<Found | undefined> {
  const { sentBody: kept, requestId, sessionId, url, sent } = request;
  if (!kept) return undefined;
  if (!inScope(url, scope.origins)) return FOREIGN;
  if (kept !== true) return kept;
  const asked = await command({ tabId, sessionId }, 'Network.getRequestPostData', { requestId }).catch(() => undefined);
  return !asked ? GONE : asked.base64Encoded ? 'binary' : parseBody(asked.postData, sent['content-type']);
}

async function receivedBody(request: RequestRecord, { tabId, scope }: Stage): Promise<Found> {
  const { requestId, sessionId, url, method, status, mime = '', credentialed = false, received = {} } = request;
  // An answer from a cache does not say whether it was first asked for with cookies.
  const facts = { url, method, credentialed: credentialed || !!request.from, cacheControl: received['cache-control'] };
  if (!status || request.redirected || request.type === 'websocket') return 'none';
  if (!inScope(url, scope.origins) && !isPublicFile(facts)) return FOREIGN;
  const text = await responseText({ tabId, sessionId }, requestId, TEXT.test(mime));
  if (text === undefined) return request.bytes === undefined && !request.error ? 'still arriving' : GONE;
  return text === null ? 'binary' : text ? parseBody(text, mime) : 'empty';
}

function section(title: string, found: Found | undefined, view: BodyView, redactor: Redactor): string[] | Refusal {
  if (typeof found !== 'object') return found ? [`${title}: ${found}`] : [];
  const text = bodyText(found, view, redactor);
  return isRefusal(text) ? text : [`${title}${view.values ? '' : "'s shape"}:`, text];
}

function particulars(request: RequestRecord, stage: Stage): string[] {
  const { url, initiator: by, timing = {}, sent, received = {} } = request;
  const phases = Object.entries(timing).filter(([name]) => name !== 'total');
  const [here, isOurs] = [homeOf(stage), inScope(url, stage.scope.origins)];
  return [
    ...(phases.length ? [phases.map(([name, ms]) => `${name} ${ms}ms`).join(', ')] : []),
    ...(by ? [`by ${[by.name, relativeTo(here, by.url)].join(' ').trim()}:${by.line}:${by.column}`] : []),
    ...headerLines('request headers:', sent),
    ...headerLines('response headers:', isOurs ? received : harmlessHeaders(received)),
  ];
}

async function detail(step: StepOf<'request'>, stage: Stage): Promise<Outcome> {
  const { path, body = path && 'values', max_chars: maxChars = LIMITS.defaultReadChars } = step;
  const id = Number(step.id.replace(/^r/i, ''));
  const kept = requestsOf(await requireWatch(stage.tabId), stage).find((candidate) => candidate.id === id);
  if (!kept)
    return { refusal: refuse('not_found', 'No recorded request has that id. list_network_requests shows those kept.') };
  const [sent, received] = body
    ? await Promise.all([path ? undefined : sentBody(kept, stage), receivedBody(kept, stage)])
    : [];
  const redactor = await redactorFor(stage.scope.siteId, stage.page);
  const request = scrubbed({ ...kept, sentBody: undefined }, redactor);
  const view = { values: body === 'values', maxChars };
  const sections = body
    ? [section('request body', sent, view, redactor), section('response body', received, { ...view, path }, redactor)]
    : [particulars(request, stage)];
  const refusal = sections.find(isRefusal);
  if (refusal) return { refusal };
  return reply([], [requestLine(request, homeOf(stage), Infinity), ...sections.flat()].join('\n'), maxChars);
}

export function prepareRequestDetail(step: StepOf<'request'>, stage: Stage): Prepared {
  return looking('Read a request', () => detail(step, stage));
}
