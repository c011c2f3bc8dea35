// What an answer means. HTTP 200 alone is no success.
import { parseBody } from '@sitebridge/devtools';
import { refuse, type Incoming, type Refusal, type RequestTemplate } from '@sitebridge/protocol';
import { isFields, textOf, valueAt } from '@sitebridge/site-tools';

/** A refusal, with what the site itself said. That is the page's text, and is not redacted yet. */
export interface Failure extends Refusal {
  readonly said?: string;
}

const SIGNED_OUT = refuse('signed_out', 'The site asks for a sign-in. Hand over to the person.');
export const PARTLY = refuse('value_rejected', 'The site saved only a part of the change.');
/** A write went out, and nothing says what came of it. */
export const LOST = refuse(
  'outcome_lost',
  'The write was sent and got no usable answer. It may or may not have happened: read it before anything else.',
);
const SIGN_IN_PATH = /\/(?:(?:wp-|user_)?log[_-]?in|sign[_-]?in|sso|authorize)(?:\.\w+)?(?:$|[/;])/i;
const SIGN_IN = String.raw`\b(?:(?:sign|log)[ -]?(?:in|on)\b|anmeld|connexion|se connecter|iniciar sesi|entrar)`;
const SIGN_IN_TITLE = new RegExp(`<(?:title|h1)\\b[^>]*>[^<]{0,60}${SIGN_IN}`, 'i');
const SIGN_IN_BUTTON = new RegExp(`<button\\b[^>]*>\\s*${SIGN_IN}|<input\\b[^>]*\\bvalue=["']${SIGN_IN}`, 'i');
const PASSWORD_FIELD = /<input\b[^>]{0,500}\btype=["']?password/gi;
const CHALLENGE = /class="(?:g-recaptcha|h-captcha|cf-turnstile)"|\/cdn-cgi\/challenge-platform\/h\//;
const BROKE = 'The site answered 500. The write may or may not have happened: read it before anything else.';
const COMPLAINT = /^(?:errors?|errorMessage|\w*[uU]ser_?[eE]rrors)$/;
const SAID_CHARS = 20_000;

export function isHtml({ headers, text }: Incoming): boolean {
  return /html/.test(headers['content-type'] ?? '') && /^\s*</.test(text);
}

export function isSignInAddress(url: string): boolean {
  return SIGN_IN_PATH.test(URL.parse(url)?.pathname ?? '');
}

function isSignIn(incoming: Incoming, wantsPage: boolean): boolean {
  const { redirected, url, text } = incoming;
  if (redirected && isSignInAddress(url)) return true;
  if (!isHtml(incoming) || text.match(PASSWORD_FIELD)?.length !== 1) return false;
  // A page that was asked for may have a password field of its own, as a profile has, or a sign-in box beside its content.
  return !wantsPage || SIGN_IN_TITLE.test(text) || (redirected && SIGN_IN_BUTTON.test(text));
}

/** Undefined unless the answer is JSON. */
export async function dataOf({ text, headers }: Incoming): Promise<unknown> {
  const body = await parseBody(text, headers['content-type']);
  return body.kind === 'json' ? body.data : undefined;
}

/** For an answer that no tool can use, whatever it asked for. */
export function wallIn(incoming: Incoming, wantsPage: boolean): Refusal | undefined {
  const { status, text } = incoming;
  if (status === 401 || isSignIn(incoming, wantsPage)) return SIGNED_OUT;
  if (status === 429)
    return refuse('rate_limited', 'The site answered 429, too many requests. Wait before trying again.');
  if ((status >= 400 || !wantsPage) && isHtml(incoming) && CHALLENGE.test(text))
    return refuse(
      'captcha_detected',
      'The site answered with a CAPTCHA. Do not try to solve it; hand over to the person.',
    );
  return undefined;
}

export function statusFailure(incoming: Incoming): Failure | undefined {
  const { status } = incoming;
  if (status < 400) return undefined;
  const said = isHtml(incoming) ? undefined : incoming.text.slice(0, SAID_CHARS);
  const answered = `The site answered ${status}`;
  if (status === 403 || status === 451)
    return { ...refuse('access_blocked', `${answered}. Do not try to get around it; tell the person.`), said };
  if (status === 404 || status === 410) return { ...refuse('not_found', `${answered}. Check the id.`), said };
  if (status === 409 || status === 412)
    return {
      ...refuse('conflict', `${answered}: the record has changed, or clashes with another. Read it again.`),
      said,
    };
  return { ...refuse(status < 500 ? 'value_rejected' : 'request_failed', `${answered}.`), said };
}

function isSaid(value: unknown): boolean {
  return typeof value === 'object' && value ? Object.keys(value).length > 0 : Boolean(value);
}

/** How APIs say no with a 200. `result` is the part of the answer that the tool is about. */
export function complaintIn(data: unknown, result: unknown, isWrite: boolean): Failure | undefined {
  // A GraphQL query's union gives nothing but this in place of its record.
  const isErrorOnly = isFields(result) && String(Object.keys(result)) === 'errorMessage';
  const complaints = [data, ...(isWrite || isErrorOnly ? [result].flat() : [])].filter(isFields).flatMap((part) => {
    // A record may have an `error` of its own, as a failed job has.
    if ('id' in part && !('jsonrpc' in part) && part['errorCode'] === undefined) return [];
    const lists = Object.entries(part).flatMap(([key, value]) => (COMPLAINT.test(key) && isSaid(value) ? [value] : []));
    const saysNo =
      part['success'] === false ||
      part['ok'] === false ||
      /^(?:error|fail\w*)$/i.test(textOf(part['status'])) ||
      /^NOT_[A-Z]+ED$/.test(textOf(part['result']));
    return lists.length
      ? lists
      : saysNo || isSaid(part['errorCode']) || /Error$/.test(textOf(part['__typename']))
        ? [part]
        : [];
  });
  if (!complaints.length) return undefined;
  const messages = complaints
    .map((complaint) => [valueAt(complaint, 'message') ?? []].flat())
    .map((found, index) => (found.length ? found.map(textOf).join('; ') : textOf(complaints[index])));
  const isSignedOut = /"(?:UNAUTHENTICATED|UNAUTHORIZED)"/.test(textOf(complaints));
  return {
    ...(isSignedOut
      ? SIGNED_OUT
      : refuse(isWrite ? 'value_rejected' : 'request_failed', 'The site answered with an error.')),
    said: messages.join('; ').slice(0, SAID_CHARS),
  };
}

/** A server that broke down, or GraphQL that gave both a result and an error, may well have made the change. */
export async function writeFailure(answer: Incoming, { graphql }: RequestTemplate): Promise<Failure | undefined> {
  const byStatus = statusFailure(answer);
  // Where a write leads says nothing of the write: a site may send a failed one back, or a good one to a page that is gone.
  if (answer.redirected && (byStatus || isHtml(answer))) return LOST;
  if (byStatus) return answer.status === 500 ? { ...byStatus, code: LOST.code, message: BROKE } : byStatus;
  const data = await dataOf(answer);
  const roots = graphql
    ? Object.values(valueAt(data, 'data') ?? {}).flat()
    : [valueAt(data, 'data') ?? valueAt(data, 'result')];
  const complaint = complaintIn(data, roots, true);
  const isLate = [valueAt(data, 'errors') ?? []].flat().some((error) => valueAt(error, 'path.1') !== undefined);
  const isPartial = graphql && isSaid(valueAt(data, 'errors')) && (isLate || roots.some((root) => root !== null));
  if (!complaint && graphql && roots.includes(false)) return refuse('value_rejected', 'The site answered false.');
  if (!complaint && graphql && !roots.length) return LOST;
  return complaint && isPartial ? { ...LOST, said: complaint.said } : complaint;
}
