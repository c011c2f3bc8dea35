import { matchPattern } from '@sitebridge/policy';
import { refuse, type Mode, type Refusal, type Ticket } from '@sitebridge/protocol';
import { combineLatest, type Observable } from 'rxjs';
import { allowances, chromeAccess, offeredSites, siteTabs } from './cells';

/** What one connection may reach on one site, right now. */
export interface Scope {
  readonly siteId: string;
  readonly site: string;
  readonly connectionId: string;
  readonly connection: string;
  readonly mode: Mode;
  readonly startUrl: string;
  readonly origins: readonly string[];
}

export const scopeChanges$: Observable<unknown> = combineLatest([
  offeredSites.value$,
  allowances.value$,
  chromeAccess.value$,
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

export function scopeOf({ siteId, connectionId }: Ticket): Scope | Refusal {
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
  const { mode, url: startUrl } = allowance;
  return {
    siteId,
    site: site.name,
    connectionId: connectionId ?? '',
    connection: connection.name,
    mode,
    startUrl,
    origins,
  };
}
