import { Injectable } from '@angular/core';
import type { Overview } from '@sitebridge/protocol';
import { catchError, defer, endWith, map, of, repeat, scan, shareReplay, startWith, switchMap } from 'rxjs';
import type { Observable } from 'rxjs';
import { holdsToken, observeOverviews } from './http';
import { observeToken } from './token';

const RECONNECT_MS = 1_000;

export type LinkState =
  /** The token is here, and so can be sent, only while the stream of a gateway that proved itself is open. */
  | { readonly state: 'online'; readonly overview: Overview; readonly token: string }
  /** Keeps the last overview, so that a restart does not wipe the page and what was typed into it. */
  | { readonly state: 'offline'; readonly overview?: Overview }
  | { readonly state: 'connecting' | 'no_token' | 'wrong_token'; readonly overview?: undefined };

const OFFLINE: LinkState = { state: 'offline' };

function connect(token: string): Observable<LinkState> {
  const online$ = observeOverviews(token).pipe(
    map((overview): LinkState => ({ state: 'online', overview, token })),
    endWith(OFFLINE),
  );
  return defer(() => holdsToken(token)).pipe(
    switchMap((proved) => (proved ? online$ : of<LinkState>({ state: 'wrong_token' }))),
    catchError(() => of(OFFLINE)),
    repeat({ delay: RECONNECT_MS }),
    startWith<LinkState>({ state: 'connecting' }),
    scan((last, next) => (next.state === 'offline' ? { ...next, overview: last.overview } : next)),
  );
}

@Injectable({ providedIn: 'root' })
export class GatewayLink {
  readonly state$: Observable<LinkState> = observeToken().pipe(
    switchMap((token) => (token ? connect(token) : of<LinkState>({ state: 'no_token' }))),
    shareReplay(1),
  );

  readonly online$: Observable<boolean> = this.state$.pipe(map(({ state }) => state === 'online'));
}
