import type { Effect, Receipt } from '@sitebridge/protocol';
import type { Card, CardStep } from '../../shared/stored';
import type { Scope } from '../state/scope';
import type { NoPage, Page } from '../tab/page';

/** Where a step runs. */
export interface Stage {
  readonly scope: Scope;
  readonly tabId: number;
  readonly page: Page | NoPage;
}

/** A step whose target or address is resolved. Preparing changes nothing. */
export interface Prepared {
  readonly effect: Effect;
  readonly shown: CardStep;
  readonly page?: Card['page'];
  /** Equal between two preparations only if they would do the same thing. */
  readonly seal: string;
  /** It concerns the person's own browsing, so it gets a card whatever the mode. */
  readonly alwaysAsks?: boolean;
  /** Does exactly what was shown. `sending` is called just before anything can reach the page. */
  commit(sending: () => void): Promise<Receipt>;
}

export const UNSENT_WARNING = 'This page has input that was not sent. Leaving it may lose that.';
