import { Module } from '@nestjs/common';
import { ApprovalsModule } from '../approvals/approvals.module';
import { RelayModule } from '../relay/relay.module';
import { SitesModule } from '../sites/sites.module';
import { BrowserTools } from './browser-tools';
import { DashboardPlans } from './dashboard-plans';
import { DiscoveryService } from './discovery.service';
import { SiteToolCalls } from './site-tool-calls';
import { SiteToolsController } from './site-tools.controller';
import { SiteToolsService } from './site-tools.service';
import { SpecReader } from './spec-reader';

@Module({
  imports: [ApprovalsModule, RelayModule, SitesModule],
  controllers: [SiteToolsController],
  providers: [BrowserTools, DashboardPlans, DiscoveryService, SiteToolCalls, SiteToolsService, SpecReader],
  exports: [SiteToolCalls],
})
export class SiteToolsModule {}
