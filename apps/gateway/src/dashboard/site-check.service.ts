import { Injectable } from '@nestjs/common';
import { isRefusal, refuse, type PageSummary, type Receipt, type Refusal, type SiteCheck } from '@sitebridge/protocol';
import { firstValueFrom } from 'rxjs';
import { ApprovalsService } from '../approvals/approvals.service';
import { SitesService } from '../sites/sites.service';
import { OverviewService } from './overview.service';

const NO_TAB = refuse('tab_closed', 'The site has no tab. Open it from the side panel, sign in, then try again.');
const TAB_AWAY = refuse(
  'origin_not_allowed',
  "The site's tab is outside the allowed origins. Finish signing in, or add that origin, then try again.",
);
const NO_ANSWER = refuse('page_unresponsive', 'The page did not answer. Let it load, or reload it, then try again.');

function pageOf({ refusal, status }: Receipt = {}): PageSummary | Refusal {
  if (refusal) return refusal;
  if (status?.tab === 'none') return NO_TAB;
  if (status?.tab === 'away') return TAB_AWAY;
  return status?.page ?? NO_ANSWER;
}

/** "Create MCP": a site becomes ready once its page has been read through the whole path. */
@Injectable()
export class SiteCheckService {
  constructor(
    private readonly sites: SitesService,
    private readonly approvals: ApprovalsService,
    private readonly overview: OverviewService,
  ) {}

  async check(siteId: string): Promise<SiteCheck | Refusal> {
    const known = this.sites.get(siteId);
    if (isRefusal(known)) return known;
    const call = { siteId, connectionId: null, tool: 'site_status' };
    const answer = await firstValueFrom(this.approvals.run(call, [{ do: 'status' }]));
    const page = isRefusal(answer) ? answer : pageOf(answer.update.receipt);
    if (isRefusal(page)) return page;
    const site = await this.sites.markReady(siteId);
    return isRefusal(site) ? site : { site: this.overview.siteView(site), page };
  }
}
