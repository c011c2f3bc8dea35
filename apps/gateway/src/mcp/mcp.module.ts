import { Module } from '@nestjs/common';
import { ApprovalsModule } from '../approvals/approvals.module';
import { FilesModule } from '../files/files.module';
import { PolicyModule } from '../policy/policy.module';
import { SiteToolsModule } from '../site-tools/site-tools.module';
import { SitesModule } from '../sites/sites.module';
import { ChannelEndpoint } from './channel-endpoint';
import { ConnectedApps } from './connected-apps';
import { McpController } from './mcp.controller';
import { SessionEndpoint } from './session-endpoint';
import { StatelessEndpoint } from './stateless-endpoint';
import { ToolDispatcher } from './tool-dispatcher';

@Module({
  imports: [ApprovalsModule, FilesModule, PolicyModule, SitesModule, SiteToolsModule],
  controllers: [McpController],
  providers: [ConnectedApps, ToolDispatcher, SessionEndpoint, StatelessEndpoint, ChannelEndpoint],
})
export class McpModule {}
