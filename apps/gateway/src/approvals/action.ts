import { hasEnded, type ActionUpdate, type Ticket } from '@sitebridge/protocol';
import { TOOLS } from '@sitebridge/tools';
import { BehaviorSubject, type Observable } from 'rxjs';
import type { JournalRow } from '../storage/tables';

/** Free reads and refused plans are answered without an id, so nobody can ask about them later. */
export function isAnonymous({ decision, effect }: ActionUpdate): boolean {
  return decision === 'refused' || (decision === 'free' && effect === 'read');
}

/** The journal keeps neither receipt nor key. */
export function updateFromRow(row: JournalRow): ActionUpdate {
  const { id, siteId, connectionId, tool, state, decision, effect, expiresAt } = row;
  const ticket = { id, siteId, connectionId, tool, key: '' };
  return { ticket, state, decision, effect: effect ?? undefined, expiresAt: expiresAt ?? undefined };
}

/** What the gateway knows of one plan that a browser was given. */
export class Action {
  /** The browser's last word. `update` differs from it when the gateway has had to infer an ending. */
  reported: ActionUpdate;
  /** A caller has been given its id, or may have been by an earlier run of the gateway. */
  named = false;
  /** Its present ending has reached a caller that was still connected. */
  delivered = false;
  changedAt: number;

  private readonly updates: BehaviorSubject<ActionUpdate>;
  readonly updates$: Observable<ActionUpdate>;

  constructor(
    readonly browserId: string,
    first: ActionUpdate,
    readonly startedAt: number,
    readonly client: string | null = null,
    readonly readOnly = TOOLS.some(({ name, readOnly }) => readOnly && name === first.ticket.tool),
  ) {
    this.reported = first;
    this.changedAt = startedAt;
    this.updates = new BehaviorSubject(first);
    this.updates$ = this.updates.asObservable();
  }

  get update(): ActionUpdate {
    return this.updates.value;
  }

  get ticket(): Ticket {
    return this.update.ticket;
  }

  get ended(): boolean {
    return hasEnded(this.update.state);
  }

  /** The browser itself has ended it, so nothing can change it any more. */
  get settled(): boolean {
    return hasEnded(this.reported.state);
  }

  get hasCard(): boolean {
    return this.update.state === 'approval_required';
  }

  /** Whether the same plan, sent again now, is this action and not a new one. */
  get absorbsRepeats(): boolean {
    return this.readOnly ? this.hasCard : !this.delivered;
  }

  get row(): JournalRow {
    const { ticket, state, decision, effect = null, expiresAt = null, receipt } = this.update;
    const { id, siteId, connectionId, tool } = ticket;
    const { browserId, client, startedAt: at } = this;
    const errorCode = receipt?.refusal?.code ?? null;
    const until = expiresAt === null ? null : Math.min(Math.max(0, Math.round(expiresAt)), Number.MAX_SAFE_INTEGER);
    return {
      id,
      at,
      siteId,
      connectionId,
      browserId,
      client,
      tool,
      effect,
      decision,
      state,
      errorCode,
      expiresAt: until,
    };
  }

  show(update: ActionUpdate, now: number): void {
    this.delivered = false;
    this.changedAt = now;
    this.updates.next(update);
  }
}
