import { LIMITS } from '@sitebridge/protocol';
import { EMPTY, switchMap, timer, type Observable } from 'rxjs';
import { eachInTurn } from '../streams';
import { grants } from './cells';

/** `connectionId` null asks about Autopilot. */
export function isGranted(siteId: string, connectionId: string | null): boolean {
  return grants.value.some(
    (grant) => grant.siteId === siteId && grant.connectionId === connectionId && grant.until > Date.now(),
  );
}

/** Replaces the grant. With no time, that ends it. */
export function setGrant(siteId: string, connectionId: string | null, ms: number): Promise<void> {
  const until = Date.now() + Math.min(ms, LIMITS.maxAutopilotMs);
  return grants.update((all) => [
    ...all.filter((grant) => grant.siteId !== siteId || grant.connectionId !== connectionId),
    ...(ms > 0 ? [{ siteId, connectionId, until }] : []),
  ]);
}

export function keepGrants(keeps: (siteId: string, connectionId: string | null) => boolean): Promise<void> {
  return grants.update((all) => {
    const kept = all.filter(({ siteId, connectionId, until }) => until > Date.now() && keeps(siteId, connectionId));
    return kept.length === all.length ? all : kept;
  });
}

/** Only tidies up, so that the panel and the dashboard follow. A grant counts for nothing past its time anyway. */
export const grantExpiries$: Observable<unknown> = grants.value$.pipe(
  switchMap((all) =>
    all.length ? timer(Math.max(0, Math.min(...all.map(({ until }) => until)) - Date.now()), 1_000) : EMPTY,
  ),
  eachInTurn(() => keepGrants(() => true)),
);
