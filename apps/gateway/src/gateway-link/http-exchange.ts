import { request, type IncomingMessage, type RequestOptions } from 'node:http';

export const LOOPBACK = '127.0.0.1';

/** In place of a body: the caller goes on writing one after the answer has begun. */
export const OPEN_BODY = Symbol('open body');
export type Body = string | typeof OPEN_BODY;

/** A request that got no answer. */
export class NoAnswer {
  constructor(
    readonly cause: Error,
    /** False only when it is certain that the other side never had the request. */
    readonly mayHaveArrived: boolean,
    readonly reusedSocket: boolean,
  ) {}
}

/**
 * One HTTP request. Its body is held back until the server has said "100 Continue": a socket that had died while idle
 * can then be told from a server that died with the request in hand, which look alike otherwise.
 */
export function exchange(options: RequestOptions, body?: Body): Promise<IncomingMessage | NoAnswer> {
  const bodyHeaders = typeof body === 'string' && {
    'content-type': 'application/json',
    'content-length': Buffer.byteLength(body),
    expect: '100-continue',
  };
  return new Promise((resolve) => {
    const outgoing = request({ ...options, host: LOOPBACK, headers: { ...options.headers, ...bodyHeaders } }, resolve);
    // Without an agent, Node would close the socket after the answer, whatever the headers say.
    outgoing.shouldKeepAlive = true;
    let bodySent = false;
    outgoing.on('error', (error) => resolve(new NoAnswer(error, bodySent, outgoing.reusedSocket)));
    if (body === undefined) outgoing.end();
    else if (body === OPEN_BODY) outgoing.flushHeaders();
    else {
      outgoing.once('continue', () => {
        bodySent = true;
        outgoing.end(body);
      });
    }
  });
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Rejects when the answer breaks off or passes `maxChars`. */
export async function readJson(response: IncomingMessage, maxChars = Infinity): Promise<unknown> {
  let text = '';
  for await (const chunk of response.setEncoding('utf8')) {
    text += chunk as string;
    if (text.length > maxChars) throw new Error('The answer is too long.');
  }
  return parseJson(text);
}
