import { isRefusal, LIMITS, type BrowserMessage, type GatewayMessage, type Refusal } from '@sitebridge/protocol';
import {
  catchError,
  concatMap,
  defer,
  distinctUntilChanged,
  EMPTY,
  finalize,
  ignoreElements,
  interval,
  merge,
  Observable,
  repeat,
  share,
  switchMap,
  takeUntil,
  tap,
  timeout,
  timer,
  endWith,
} from 'rxjs';
import type { Pairing } from '../../shared/stored';
import { link, pairing } from '../state/cells';
import { challenge } from './sign-on';
import { GatewaySocket } from './socket';

const FIRST_RETRY_MS = 100;
/** Shorter than the gateway's patience with a browser that is offline. */
const LAST_RETRY_MS = 1_500;

let current: GatewaySocket | undefined;
let failures = 0;

/** Dropped while offline: each sign-on starts with a sync of everything that matters. */
export function send(message: BrowserMessage): void {
  current?.send(message);
}

function report(online: boolean, problem?: Refusal): void {
  void link.update((last) =>
    last.online === online && last.problem?.message === problem?.message ? last : { online, problem },
  );
}

function signedOn(socket: GatewaySocket, proof: string): Observable<GatewayMessage> {
  const closed$ = socket.messages$.pipe(ignoreElements(), endWith(true));
  const heartbeat$ = interval(LIMITS.heartbeatMs).pipe(
    tap(() => socket.send({ event: 'ping', data: {} })),
    ignoreElements(),
    takeUntil(closed$),
  );
  const messages$ = socket.messages$.pipe(
    timeout(3 * LIMITS.heartbeatMs),
    tap(({ event }) => {
      if (event !== 'sites' || current === socket) return;
      current = socket;
      failures = 0;
      report(true);
    }),
  );
  const prove$ = defer(() => (socket.send({ event: 'prove', data: { proof } }), EMPTY));
  return merge(messages$, heartbeat$, prove$);
}

function connection(paired: Pairing): Observable<GatewayMessage> {
  let problem: Refusal | undefined;
  const over = (socket: GatewaySocket): Observable<GatewayMessage> =>
    defer(() => challenge(socket, paired)).pipe(
      concatMap((proof) => {
        if (typeof proof === 'string') return signedOn(socket, proof);
        if (isRefusal(proof)) problem = proof;
        return EMPTY;
      }),
      finalize(() => socket.close()),
    );
  return defer(() => GatewaySocket.open(paired.address)).pipe(
    concatMap((socket) => (socket ? over(socket) : EMPTY)),
    catchError(() => EMPTY),
    finalize(() => {
      current = undefined;
      report(false, problem);
    }),
  );
}

function retry(): Observable<unknown> {
  // A bare timer would die with the worker after 30 s. A call to any extension API keeps it alive.
  void chrome.runtime.getPlatformInfo();
  return timer(Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++));
}

/** Messages from the paired gateway, and only after it has proved itself, across any number of reconnections. */
export const gatewayMessages$: Observable<GatewayMessage> = pairing.value$.pipe(
  distinctUntilChanged(),
  switchMap((paired) => (paired ? defer(() => connection(paired)).pipe(repeat({ delay: retry })) : EMPTY)),
  share(),
);
