import { Injectable } from '@nestjs/common';
import { hasEnded, LIMITS, type ActionUpdate, type Ticket } from '@sitebridge/protocol';
import { Subject, type Observable } from 'rxjs';
import { JournalService } from '../journal/journal.service';
import { RelayService } from '../relay/relay.service';
import { Clock } from '../runtime/clock';
import { Catalog } from '../storage/catalog';
import { isAnonymous, type Action } from './action';

/** The actions in memory. Each change goes to waiting calls and to the journal; receipts go nowhere else. */
@Injectable()
export class ActionBook {
  private readonly actions = new Map<string, Action>();
  private readonly cardsChanged = new Subject<void>();
  readonly cardsChanged$: Observable<void> = this.cardsChanged.asObservable();

  constructor(
    private readonly catalog: Catalog,
    private readonly relay: RelayService,
    private readonly journal: JournalService,
    private readonly clock: Clock,
  ) {}

  get(id: string): Action | undefined {
    return this.actions.get(id);
  }

  where(test: (action: Action) => boolean): Action[] {
    return [...this.actions.values()].filter(test);
  }

  waitingCards(siteId: string): number {
    return this.where(({ hasCard, ticket }) => hasCard && ticket.siteId === siteId).length;
  }

  add(action: Action): void {
    this.actions.set(action.ticket.id, action);
    // So that a gateway which is killed now still knows that a change went out.
    if (!action.readOnly) this.record(action);
  }

  /** Takes the browser's word, which also corrects an ending that was only inferred. */
  report(action: Action, update: ActionUpdate): void {
    if (action.settled) return;
    // Only the key is taken from the browser's copy of the ticket, because the journal does not keep that.
    action.reported = { ...update, ticket: { ...action.ticket, key: action.ticket.key || update.ticket.key } };
    this.show(action, action.reported);
  }

  infer(action: Action, ending: ActionUpdate): void {
    if (!action.settled && action.update.state !== ending.state) this.show(action, ending);
  }

  /** Gives the action's state to a caller that is still connected. */
  deliver(action: Action): ActionUpdate {
    if (!action.ended) action.named = true;
    else if (!action.delivered) {
      action.delivered = true;
      const held = !action.readOnly || this.actions.has(action.ticket.id);
      if (action.settled && held) this.forget(action.browserId, action.ticket.id);
    }
    return action.update;
  }

  /** Only once the ending is on disk: else a kill could leave a card in the journal that no browser remembers. */
  forget(browserId: string, id: string): void {
    void this.journal.flush().then(() => this.relay.send(browserId, 'forget', { id }));
  }

  /** Lets go of the endings that are too old, too many, or of a connection or site that is gone. */
  prune(): void {
    const ended = this.where((action) => action.ended).sort((a, b) => b.changedAt - a.changedAt);
    const oldest = this.clock.now() - LIMITS.receiptMs;
    for (const [index, action] of ended.entries()) {
      if (index < LIMITS.receiptsKept && action.changedAt > oldest && this.hasOwner(action.ticket)) continue;
      this.actions.delete(action.ticket.id);
      if (action.settled && !action.delivered) this.forget(action.browserId, action.ticket.id);
    }
  }

  private hasOwner({ connectionId, siteId }: Ticket): boolean {
    return connectionId !== null && this.catalog.reaches(connectionId, siteId);
  }

  private show(action: Action, update: ActionUpdate): void {
    const ended = hasEnded(update.state);
    const dropped = ended && isAnonymous(update) && !action.named;
    const touchesCard = action.hasCard || update.state === 'approval_required';
    if (dropped) this.actions.delete(update.ticket.id);
    action.show(update, this.clock.now());
    this.record(action);
    if (touchesCard) this.cardsChanged.next();
    if (ended && !dropped) this.prune();
  }

  private record(action: Action): void {
    this.journal.record(action.row);
    if (!isAnonymous(action.update)) void this.journal.flush();
  }
}
