import { prove, randomHex, type Overview, type ProofAnswer, type ProofRequest } from '@sitebridge/protocol';
import { EventSourceParserStream, type EventSourceMessage } from 'eventsource-parser/stream';
import { from, map, switchMap, type Observable, type ReadableStreamLike } from 'rxjs';
import { fromFetch } from 'rxjs/fetch';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export function requestInit(method: Method, { token, body }: { token?: string; body?: object }): RequestInit {
  const isFile = body instanceof Blob;
  return {
    method,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { 'Content-Type': isFile ? 'application/octet-stream' : 'application/json' }),
    },
    body: isFile ? body : body && JSON.stringify(body),
    redirect: 'error',
  };
}

/** Whether the program on this port holds the token. Another could have taken the port while the gateway was down. */
export async function holdsToken(token: string): Promise<boolean> {
  const body: ProofRequest = { credential: 'dashboard', nonce: randomHex() };
  const response = await fetch('/api/proof', requestInit('POST', { body }));
  if (!response.ok) throw new Error(`The proof was answered with status ${response.status}.`);
  const { proof } = (await response.json()) as ProofAnswer;
  return proof === (await prove(token, { prover: 'gateway', port: Number(location.port || 80), nonces: [body.nonce] }));
}

/** Ends, or fails, when the gateway goes away. */
export function observeOverviews(token: string): Observable<Overview> {
  return fromFetch('/api/events', requestInit('GET', { token })).pipe(
    switchMap(({ ok, status, body }) => {
      if (!ok || !body) throw new Error(`The event stream was answered with status ${status}.`);
      const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
      // RxJS reads streams, but its type for them does not fit the overloads of `getReader`.
      return from(events as ReadableStreamLike<EventSourceMessage>);
    }),
    map(({ data }) => JSON.parse(data) as Overview),
  );
}
