import { Module } from '@nestjs/common';
import { ApprovalsModule } from '../approvals/approvals.module';
import { RelayModule } from '../relay/relay.module';
import { SitesModule } from '../sites/sites.module';
import { ClientConfigService } from './client-config.service';
import { ConnectionsController } from './connections.controller';
import { GatewayController } from './gateway.controller';
import { OverviewService } from './overview.service';
import { SiteCheckService } from './site-check.service';
import { SitesController } from './sites.controller';

/** The REST interface, which the dashboard and the CLI share. */
@Module({
  imports: [SitesModule, RelayModule, ApprovalsModule],
  controllers: [GatewayController, SitesController, ConnectionsController],
  providers: [OverviewService, SiteCheckService, ClientConfigService],
  exports: [OverviewService, SiteCheckService],
})
export class DashboardModule {}
