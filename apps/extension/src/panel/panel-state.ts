import { Injectable } from '@angular/core';
import type { Mode, OfferedSite, Switch } from '@sitebridge/protocol';
import { combineLatest, distinctUntilChanged, map, switchMap, type Observable } from 'rxjs';
import { observeKey } from '../shared/storage-key';
import { ACTIONS, ALLOWANCES, GRANTS, LINK, OFFERED_SITES, PAIRING, PAUSED, SITE_TABS } from '../shared/stored';
import type { Action, Allowance, Card, Grant, Link, SiteTab } from '../shared/stored';
import { observeWithheld } from './host-access';

export interface PanelSite extends OfferedSite {
  readonly allowance: Allowance | undefined;
  readonly grants: readonly Grant[];
  readonly tabs: readonly SiteTab[];
  /** The origins that Chrome has not granted. Known ahead, since a click has no time to ask. */
  readonly withheld: readonly string[];
}

export interface WaitingCard extends Card {
  readonly actionId: string;
  readonly expiresAt: number | undefined;
  readonly hasTab: boolean;
  /** False for what the person began in the dashboard or the panel. */
  readonly fromAi: boolean;
  /** A grant would spare the person further cards like this one. */
  readonly grantable: boolean;
}

export interface PanelView {
  /** The paired gateway's address. */
  readonly gateway: string | undefined;
  readonly link: Link;
  readonly paused: boolean;
  readonly sites: readonly PanelSite[];
  readonly cards: readonly WaitingCard[];
}

/** When the site's Autopilot ends, if it is on. */
export function autopilotEnd({ grants }: PanelSite): number | undefined {
  return grants.find(({ connectionId }) => connectionId === null)?.until;
}

export function modeOf(site: PanelSite): Mode {
  return autopilotEnd(site) === undefined ? (site.allowance?.mode ?? 'ask') : 'autopilot';
}

export function isOn({ allowance }: PanelSite, name: Switch): boolean {
  return allowance?.switches?.includes(name) ?? false;
}

export function connectionName({ connections }: PanelSite, connectionId: string): string {
  return connections.find(({ id }) => id === connectionId)?.name ?? 'A removed connection';
}

function waitingCards(actions: readonly Action[], sites: readonly PanelSite[]): WaitingCard[] {
  return actions.flatMap(({ proposal, ticket, expiresAt }): WaitingCard[] => {
    if (!proposal) return [];
    const { card, tabId } = proposal;
    const covered = card.tool ? card.effect !== 'risky' : card.effect === 'edit';
    const fromAi = ticket.connectionId !== null;
    const grantable = fromAi && covered && sites.some((site) => site.id === ticket.siteId && modeOf(site) === 'ask');
    return [{ ...card, actionId: ticket.id, expiresAt, hasTab: tabId !== undefined, fromAi, grantable }];
  });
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

  /** The worker removes a grant when its time is up, and an open panel keeps the worker running. */
  private readonly sites$ = combineLatest([
    this.offered$,
    observeKey(ALLOWANCES),
    observeKey(GRANTS),
    observeKey(SITE_TABS),
  ]).pipe(
    map(([sites, allowances, grants, tabs]) =>
      sites.map((site): PanelSite => ({
        ...site,
        allowance: allowances[site.id],
        grants: grants.filter(({ siteId, until }) => siteId === site.id && until > Date.now()),
        tabs: tabs.filter(({ siteId }) => siteId === site.id),
      })),
    ),
  );

  readonly view$: Observable<PanelView> = combineLatest({
    gateway: observeKey(PAIRING).pipe(map((pairing) => pairing?.address)),
    link: observeKey(LINK),
    paused: observeKey(PAUSED),
    sites: this.sites$,
    // Most actions have no card, and must not cost a drawing of the panel.
    actions: observeKey(ACTIONS).pipe(
      map((all) => all.filter(({ state }) => state === 'approval_required')),
      distinctUntilChanged((before, now) => !before.length && !now.length),
    ),
  }).pipe(map(({ actions, ...view }) => ({ ...view, cards: waitingCards(actions, view.sites) })));
}
