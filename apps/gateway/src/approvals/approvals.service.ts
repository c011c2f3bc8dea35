import { randomInt } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  hasEnded,
  isRefusal,
  LIMITS,
  refuse,
  type ActionUpdate,
  type FileContent,
  type Plan,
  type Refusal,
} from '@sitebridge/protocol';
import { defer, distinctUntilChanged, map, merge, NEVER, of, switchMap, take, takeWhile, type Observable } from 'rxjs';
import { JournalService } from '../journal/journal.service';
import { RelayService } from '../relay/relay.service';
import { Clock } from '../runtime/clock';
import { GatewayRuntime } from '../runtime/gateway-runtime';
import { digest } from '../runtime/secrets';
import { Catalog } from '../storage/catalog';
import { Action, isAnonymous, updateFromRow } from './action';
import { ActionBook } from './action-book';
import { BROWSER_OFFLINE } from './inferred-endings';

export interface Call {
  readonly siteId: string;
  /** Null for the dashboard. */
  readonly connectionId: string | null;
  readonly tool: string;
  /** For a site tool. A built-in tool's own record says it. */
  readonly readOnly?: boolean;
  readonly client?: string;
  readonly files?: FileContent[];
}

export interface Answer {
  readonly update: ActionUpdate;
  readonly notes?: readonly string[];
}

const NO_BROWSER = refuse('browser_offline', "No browser is paired. Pair Chrome in SiteBridge's side panel.");
const NOT_ALLOWED = refuse(
  'access_denied',
  'The site is not allowed in Chrome. Press "Allow & open" in the side panel.',
);
const NO_SUCH_ACTION = refuse('not_found', 'This connection has no action with that id on this site. Check the id.');
const REPEATED = 'This is the earlier identical call; it was not sent a second time.';

/** Digits, since a model reads and writes them three to a token. */
function newActionId(): string {
  return `a${randomInt(10 ** 11, 10 ** 12)}`;
}

/**
 * Sends plans to browsers and waits for news of them. All but `follow` emit once. A caller that goes away unsubscribes,
 * and so an ending counts as delivered only if somebody was there to get it.
 */
@Injectable()
export class ApprovalsService {
  constructor(
    private readonly book: ActionBook,
    private readonly relay: RelayService,
    private readonly catalog: Catalog,
    private readonly journal: JournalService,
    private readonly runtime: GatewayRuntime,
    private readonly clock: Clock,
  ) {}

  run(call: Call, steps: Plan): Observable<Answer | Refusal> {
    return defer(() => {
      const deadline = this.clock.now() + LIMITS.callMs;
      const cardMs = this.runtime.settings.approvalWaitSeconds * 1000;
      return this.start(call, steps, (action, notes) =>
        this.wait(action, deadline, cardMs).pipe(map((update) => ({ update, notes }))),
      );
    });
  }

  /** For the dashboard's own plans: each state in turn until the ending, however long a card waits. */
  follow(call: Call, steps: Plan): Observable<ActionUpdate | Refusal> {
    return this.start(call, steps, (action) =>
      action.updates$.pipe(
        takeWhile(({ state }) => !hasEnded(state), true),
        map(() => this.book.deliver(action)),
      ),
    );
  }

  status(call: Call, id: string, waitSeconds: number): Observable<Answer | Refusal> {
    const isOwn = ({ ticket }: ActionUpdate): boolean =>
      ticket.connectionId === call.connectionId && ticket.siteId === call.siteId;
    const own = (): Action | undefined => {
      const action = this.book.get(id);
      return action && isOwn(action.update) ? action : undefined;
    };
    return defer(() => {
      const deadline = this.clock.now() + waitSeconds * 1000;
      const browserId = this.catalog.sites.get(call.siteId)?.browserId;
      // A browser that is about to sign on knows better than a gateway that has just started.
      return (browserId && !own()?.settled ? this.relay.awaitSignOn(browserId) : of(undefined)).pipe(
        switchMap(() => {
          const action = own();
          return action ? this.wait(action, deadline).pipe(map((update) => ({ update }))) : this.recall(id, isOwn);
        }),
      );
    });
  }

  private start<News>(
    call: Call,
    steps: Plan,
    watch: (action: Action, notes?: readonly string[]) => Observable<News>,
  ): Observable<News | Refusal> {
    const key = digest(JSON.stringify([call.connectionId, call.siteId, steps]));
    const browserId = this.catalog.sites.get(call.siteId)?.browserId;
    return (browserId ? this.relay.wake(browserId) : of(undefined)).pipe(
      // Looking for the earlier action and sending are one synchronous step, so racing repeats send once.
      switchMap(() => {
        const [earlier] = this.book.where(({ ticket, absorbsRepeats }) => absorbsRepeats && ticket.key === key);
        const action = earlier ?? this.send(call, key, steps);
        return isRefusal(action) ? of(action) : watch(action, earlier && [REPEATED]);
      }),
    );
  }

  private send(
    { siteId, connectionId, tool, client, files, readOnly }: Call,
    key: string,
    steps: Plan,
  ): Action | Refusal {
    const browserId = this.catalog.sites.get(siteId)?.browserId;
    if (!browserId) return this.catalog.browsers.size ? NOT_ALLOWED : NO_BROWSER;
    if (!this.relay.isOnline(browserId)) return BROWSER_OFFLINE;
    const ticket = { id: newActionId(), siteId, connectionId, tool, key };
    const action = new Action(
      browserId,
      { ticket, state: 'running', decision: 'none' },
      this.clock.now(),
      client,
      readOnly,
    );
    this.relay.send(browserId, 'run', { ticket, client, steps, files });
    this.book.add(action);
    return action;
  }

  /** Waits for an ending until `deadline`, but for a card's decision only `cardMs`. */
  private wait(action: Action, deadline: number, cardMs?: number): Observable<ActionUpdate> {
    const enough$ = action.updates$.pipe(
      map(({ state }) => state),
      distinctUntilChanged(),
      switchMap((state) => {
        if (hasEnded(state)) return of(undefined);
        return state === 'approval_required' && cardMs !== undefined ? this.clock.after(cardMs) : NEVER;
      }),
    );
    return merge(enough$, this.clock.after(deadline - this.clock.now())).pipe(
      take(1),
      map(() => this.book.deliver(action)),
    );
  }

  private async recall(id: string, isOwn: (update: ActionUpdate) => boolean): Promise<Answer | Refusal> {
    const row = await this.journal.find(id);
    const update = row && updateFromRow(row);
    if (!update || !isOwn(update) || isAnonymous(update)) return NO_SUCH_ACTION;
    const cause = row.errorCode ? `Its error code was ${row.errorCode}. ` : '';
    return { update, notes: [`${cause}Its receipt is no longer kept. Read the page to see how things stand.`] };
  }
}
