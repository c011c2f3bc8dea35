import { matchPattern } from '@sitebridge/policy';
import { refuse, type Mode, type Refusal, type Switch, type Ticket } from '@sitebridge/protocol';
import { combineLatest, type Observable } from 'rxjs';
import type { Allowance } from '../../shared/stored';
import { allowances, chromeAccess, offeredSites, paused, siteTabs } from './cells';
import { isGranted } from './grants';

/** What one connection may reach on one site, right now. */
export interface Scope {
  readonly siteId: string;
  readonly site: string;
  readonly connectionId: string;
  readonly connection: string;
  readonly mode: Mode;
  readonly editsGranted: boolean;
  readonly startUrl: string;
  readonly origins: readonly string[];
}

export const scopeChanges$: Observable<unknown> = combineLatest([
  offeredSites.value$,
  allowances.value$,
  chromeAccess.value$,
  paused.value$,
]);

function allowedOrigins(siteId: string): string[] {
  const offered = offeredSites.value.find(({ id }) => id === siteId)?.origins ?? [];
  const allowed = allowances.value[siteId]?.origins ?? [];
  return offered.filter((origin) => allowed.includes(origin));
}

/** Asked for by the gateway, allowed by the person, and granted by Chrome. Any of the three can take an origin away. */
export function originsOf(siteId: string): string[] {
  return allowedOrigins(siteId).filter((origin) => chromeAccess.value.includes(matchPattern(origin)));
}

export function isOn(siteId: string, name: Switch): boolean {
  return allowances.value[siteId]?.switches?.includes(name) ?? false;
}

export function modeOf(siteId: string, { mode }: Allowance): Mode {
  return isGranted(siteId, null) ? 'autopilot' : mode;
}

export function scopeOf({ siteId, connectionId }: Pick<Ticket, 'siteId' | 'connectionId'>): Scope | Refusal {
  if (paused.value)
    return refuse(
      'access_denied',
      'The person has paused SiteBridge. Nothing is read or done until they resume it in the side panel.',
    );
  const site = offeredSites.value.find(({ id }) => id === siteId);
  const connection =
    connectionId === null ? { name: 'Dashboard' } : site?.connections.find(({ id }) => id === connectionId);
  if (!site || !connection)
    return refuse('access_denied', 'The site or this connection was removed. Ask the person to connect again.');
  const allowance = allowances.value[siteId];
  // Chrome may drop its grants when it restarts. With no tab there is nothing to reach, and the card that opens one asks for them again.
  const origins = siteTabs.value.some((tab) => tab.siteId === siteId) ? originsOf(siteId) : allowedOrigins(siteId);
  if (!allowance || !origins.length) {
    return refuse(
      'access_denied',
      'The site is not allowed in Chrome. Ask the person to press "Allow & open" in the side panel.',
    );
  }
  const [mode, startUrl, editsGranted] = [
    modeOf(siteId, allowance),
    allowance.url,
    connectionId !== null && isGranted(siteId, connectionId),
  ];
  return {
    siteId,
    site: site.name,
    connectionId: connectionId ?? '',
    connection: connection.name,
    mode,
    editsGranted,
    startUrl,
    origins,
  };
}
