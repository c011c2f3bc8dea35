import { Injectable } from '@nestjs/common';
import {
  isRefusal,
  type ActionUpdate,
  type Plan,
  type Refusal,
  type RequestTemplate,
  type ToolOutcome,
  type ToolTest,
} from '@sitebridge/protocol';
import { filter, firstValueFrom, lastValueFrom, of, share, tap, type Observable } from 'rxjs';
import { ApprovalsService } from '../approvals/approvals.service';
import { SitesService } from '../sites/sites.service';
import { ToolStore } from '../storage/tool-store';
import { siteToolPlan } from './site-tool-calls';
import { NO_SUCH_TOOL } from './site-tools.service';

type News = ActionUpdate | Refusal;

/** Names its fields one by one, so that nothing of the page reaches the dashboard. */
function outcomeOf(news: News): ToolOutcome | Refusal {
  return isRefusal(news)
    ? news
    : { state: news.state, refusal: news.receipt?.refusal, notes: news.receipt?.notes ?? [] };
}

/** The plans that the gateway sends for the person, and for no AI app. The extension judges them like any other. */
@Injectable()
export class DashboardPlans {
  constructor(
    private readonly approvals: ApprovalsService,
    private readonly sites: SitesService,
    private readonly store: ToolStore,
  ) {}

  /** Waits for the card, if there is one. */
  async test(siteId: string, name: string, { args = {} }: ToolTest): Promise<ToolOutcome | Refusal> {
    const listed = this.store.find(siteId, name);
    if (!listed) return NO_SUCH_TOOL;
    const { named, steps } = siteToolPlan(listed.tool, args);
    return outcomeOf(await lastValueFrom(this.approvals.follow({ siteId, connectionId: null, ...named }, steps)));
  }

  /** Resolves with the ending. `onCard` hears that the plan waits for the person. */
  probe(siteId: string, requests: RequestTemplate[], onCard?: () => void): Promise<News> {
    const news$ = this.follow(siteId, [{ do: 'probe', requests }]);
    return lastValueFrom(
      news$.pipe(tap((news) => !isRefusal(news) && news.state === 'approval_required' && onCard?.())),
    );
  }

  /** Answers as soon as a card waits. What the browser finds comes in messages of its own. */
  async findApi(siteId: string): Promise<ToolOutcome | Refusal> {
    // Followed to its ending all the same: one that nobody had would answer the next request in place of a new search.
    const news$ = this.follow(siteId, [{ do: 'probe' }]).pipe(share({ resetOnRefCountZero: false }));
    return outcomeOf(await firstValueFrom(news$.pipe(filter((news) => isRefusal(news) || news.state !== 'running'))));
  }

  private follow(siteId: string, steps: Plan): Observable<News> {
    const site = this.sites.get(siteId);
    return isRefusal(site) ? of(site) : this.approvals.follow({ siteId, connectionId: null, tool: 'probe' }, steps);
  }
}
