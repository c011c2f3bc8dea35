import { LIMITS, type Incoming, type Outgoing, type Unanswered } from '@sitebridge/protocol';

function bodyOf({ body }: Outgoing): BodyInit | undefined {
  if (!body || body.encoding === 'json') return body?.text;
  const fields = body.encoding === 'form' ? new URLSearchParams() : new FormData();
  for (const [name, value] of body.fields) {
    if (value === null && fields instanceof FormData) fields.append(name, new File([], ''));
    else fields.append(name, value ?? '');
  }
  return fields;
}

/** Undefined once it is over the limit, which a site need not announce. */
async function textOf({ body, headers }: Response): Promise<string | undefined> {
  const charset = /charset="?([\w-]+)/i.exec(headers.get('content-type') ?? '')?.[1];
  const reader = body?.pipeThrough(new TextDecoderStream(charset)).getReader();
  let text = '';
  for (let part = await reader?.read(); part?.value !== undefined; part = await reader?.read()) {
    if ((text += part.value).length > LIMITS.answerBytes) return void reader?.cancel();
  }
  return text;
}

/** Chrome follows a redirect only within the document's own origin. Any other is left to the worker, which knows the allowed ones. */
export async function exchange(outgoing: Outgoing): Promise<Incoming | Unanswered> {
  const { method, url, headers, body } = outgoing;
  const isOwn = new URL(url).origin === origin;
  const sent = new Headers(headers);
  if (body?.encoding === 'json' && !sent.has('content-type')) sent.set('content-type', 'application/json');
  const signal = AbortSignal.timeout(LIMITS.requestMs);
  try {
    const response = await fetch(url, {
      ...{ method, signal, headers: sent, body: bodyOf(outgoing), cache: 'no-store' },
      // After a 302, Chrome would send a PUT or a DELETE again, to the new address.
      ...(isOwn && (method === 'GET' || method === 'POST') ? { mode: 'same-origin' } : { redirect: 'manual' }),
      // An API that takes a token usually allows any origin, and Chrome then refuses a request with cookies.
      credentials: isOwn || !sent.has('authorization') ? 'include' : 'omit',
    });
    if (response.type === 'opaqueredirect') return { failure: 'redirected' };
    const text = await textOf(response);
    if (text === undefined) return { failure: 'too_large' };
    const { status, redirected } = response;
    return { status, redirected, text, url: response.url, headers: Object.fromEntries(response.headers) };
  } catch {
    return { failure: signal.aborted ? 'timeout' : 'network' };
  }
}
