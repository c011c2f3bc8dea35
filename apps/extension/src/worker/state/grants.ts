import { LIMITS } from '@sitebridge/protocol';
import { EMPTY, switchMap, timer, type Observable } from 'rxjs';
import type { Grant, NamedTool } from '../../shared/stored';
import { eachInTurn } from '../streams';
import { grants } from './cells';

function isFor(grant: Grant, siteId: string, connectionId: string | null, toolHash?: string): boolean {
  return grant.siteId === siteId && grant.connectionId === connectionId && grant.tool?.hash === toolHash;
}

/** `connectionId` null asks about Autopilot. */
export function isGranted(siteId: string, connectionId: string | null, toolHash?: string): boolean {
  return grants.value.some((grant) => isFor(grant, siteId, connectionId, toolHash) && grant.until > Date.now());
}

/** Replaces the grant. With no time, that ends it. */
export function setGrant(siteId: string, connectionId: string | null, ms: number, tool?: NamedTool): Promise<void> {
  const until = Date.now() + Math.min(ms, LIMITS.maxAutopilotMs);
  return grants.update((all) => [
    ...all.filter((grant) => !isFor(grant, siteId, connectionId, tool?.hash)),
    ...(ms > 0 ? [{ siteId, connectionId, until, tool }] : []),
  ]);
}

export function keepGrants(keeps: (grant: Grant) => boolean): Promise<void> {
  return grants.update((all) => {
    const kept = all.filter((grant) => grant.until > Date.now() && keeps(grant));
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
