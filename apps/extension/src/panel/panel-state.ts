import { Injectable } from '@angular/core';
import type { OfferedSite, TabState } from '@sitebridge/protocol';
import { combineLatest, map, switchMap, type Observable } from 'rxjs';
import { observeKey } from '../shared/storage-key';
import { ACTIONS, ALLOWANCES, LINK, OFFERED_SITES, PAIRING, SITE_TABS } from '../shared/stored';
import type { Allowance, Card, Link } from '../shared/stored';
import { observeWithheld } from './host-access';

export interface PanelSite extends OfferedSite {
  readonly allowance: Allowance | undefined;
  readonly tab: TabState;
  /** The origins that Chrome has not granted. Known ahead, since a click has no time to ask. */
  readonly withheld: readonly string[];
}

export interface WaitingCard extends Card {
  readonly actionId: string;
  readonly expiresAt: number | undefined;
}

export interface PanelView {
  /** The paired gateway's address. */
  readonly gateway: string | undefined;
  readonly link: Link;
  readonly sites: readonly PanelSite[];
  readonly cards: readonly WaitingCard[];
}

@Injectable({ providedIn: 'root' })
export class PanelState {
  private readonly offered$ = observeKey(OFFERED_SITES).pipe(
    switchMap((sites) =>
      observeWithheld(sites.flatMap((site) => site.origins)).pipe(
        map((withheld) =>
          sites.map((site) => ({ ...site, withheld: site.origins.filter((origin) => withheld.includes(origin)) })),
        ),
      ),
    ),
  );

  private readonly sites$ = combineLatest([this.offered$, observeKey(ALLOWANCES), observeKey(SITE_TABS)]).pipe(
    map(([sites, allowances, tabs]) =>
      sites.map((site): PanelSite => ({
        ...site,
        allowance: allowances[site.id],
        tab: tabs.find((tab) => tab.siteId === site.id)?.state ?? 'none',
      })),
    ),
  );

  private readonly cards$ = observeKey(ACTIONS).pipe(
    map((actions) =>
      actions.flatMap(({ state, proposal, ticket, expiresAt }): WaitingCard[] =>
        state === 'approval_required' && proposal ? [{ ...proposal.card, actionId: ticket.id, expiresAt }] : [],
      ),
    ),
  );

  readonly view$: Observable<PanelView> = combineLatest({
    gateway: observeKey(PAIRING).pipe(map((pairing) => pairing?.address)),
    link: observeKey(LINK),
    sites: this.sites$,
    cards: this.cards$,
  });
}
