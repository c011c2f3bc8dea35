import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { hasEnded, LIMITS, type ActionUpdate } from '@sitebridge/protocol';
import { filter, repeat, takeUntil } from 'rxjs';
import { JournalService } from '../journal/journal.service';
import { RelayService } from '../relay/relay.service';
import { Clock } from '../runtime/clock';
import { Catalog } from '../storage/catalog';
import { Action, isAnonymous, updateFromRow } from './action';
import { ActionBook } from './action-book';
import { gone, outOfReach } from './inferred-endings';

/** How long a browser may stay away before an action that it was running counts as unknown. */
export const AWAY_MS = 10_000;
const SWEEP_MS = 60_000;

/** Keeps the book true to what the browsers report, and to their silences. It never decides an action. */
@Injectable()
export class ActionTracker implements OnApplicationBootstrap {
  constructor(
    private readonly book: ActionBook,
    private readonly relay: RelayService,
    private readonly catalog: Catalog,
    private readonly journal: JournalService,
    private readonly clock: Clock,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    for (const row of await this.journal.unfinished()) {
      const action = new Action(row.browserId, updateFromRow(row), row.at, row.client);
      action.named = true;
      this.book.add(action);
      this.awaitReturn(action);
    }
    this.followCatalog();
    this.catalog.changed$.subscribe(() => this.followCatalog());
    this.relay.updates$.subscribe(({ browserId, content }) => this.take(browserId, content));
    this.relay.syncs$.subscribe(({ browserId, content }) => this.sync(browserId, content));
    this.relay.drops$.subscribe((browserId) => this.unsettled(browserId).forEach((action) => this.awaitReturn(action)));
    this.clock
      .after(SWEEP_MS)
      .pipe(repeat())
      .subscribe(() => this.sweep());
  }

  private unsettled(browserId: string): Action[] {
    return this.book.where((action) => action.browserId === browserId && !action.settled);
  }

  private take(browserId: string, update: ActionUpdate): void {
    const action = this.book.get(update.ticket.id) ?? this.adopt(browserId, update);
    if (action?.browserId === browserId) this.book.report(action, update);
    else if (hasEnded(update.state)) this.book.forget(browserId, update.ticket.id);
  }

  /** Picks up an action that an earlier run of the gateway sent, if it is on one of this browser's own sites. */
  private adopt(browserId: string, update: ActionUpdate): Action | undefined {
    if (isAnonymous(update) || this.catalog.sites.get(update.ticket.siteId)?.browserId !== browserId) return undefined;
    const action = new Action(browserId, { ...update, state: 'running' }, this.clock.now());
    action.named = true;
    this.book.add(action);
    return action;
  }

  private sync(browserId: string, held: readonly ActionUpdate[]): void {
    const listed = new Set(held.map(({ ticket }) => ticket.id));
    for (const action of this.unsettled(browserId)) {
      if (!listed.has(action.ticket.id)) this.book.infer(action, gone(action, 'restarted'));
    }
    for (const update of held) {
      const known = this.book.get(update.ticket.id);
      // The first `forget` was lost with the socket.
      if (known?.settled && known.delivered) this.book.forget(browserId, update.ticket.id);
      else this.take(browserId, update);
    }
  }

  private awaitReturn(action: Action): void {
    if (action.ended) return;
    if (action.readOnly && !action.hasCard) return this.book.infer(action, outOfReach(action));
    const cardLeft = action.hasCard ? (action.update.expiresAt ?? 0) - this.clock.now() : 0;
    const returned$ = this.relay.syncs$.pipe(filter(({ browserId }) => browserId === action.browserId));
    this.clock
      .after(Math.max(AWAY_MS, Math.min(cardLeft, LIMITS.receiptMs)))
      .pipe(takeUntil(returned$))
      .subscribe(() => action.ended || this.book.infer(action, outOfReach(action)));
  }

  private followCatalog(): void {
    const orphans = this.book.where(({ ended, browserId }) => !ended && !this.catalog.browsers.has(browserId));
    for (const action of orphans) this.book.infer(action, gone(action, 'unpaired'));
    this.book.prune();
  }

  /** An action that a connected browser never ends would otherwise absorb its repeats for ever. */
  private sweep(): void {
    const oldest = this.clock.now() - LIMITS.receiptMs;
    const stuck = this.book.where(({ ended, changedAt }) => !ended && changedAt < oldest);
    for (const action of stuck) this.book.infer(action, outOfReach(action));
    this.book.prune();
  }
}
