import { Module } from '@nestjs/common';
import { ConnectionUse } from './connection-use';
import { ConnectionsService } from './connections.service';
import { CredentialFiles } from './credential-files';
import { SitesService } from './sites.service';
import { ToolLists } from './tool-lists';

@Module({
  providers: [SitesService, ConnectionsService, ConnectionUse, CredentialFiles, ToolLists],
  exports: [SitesService, ConnectionsService, ConnectionUse, ToolLists],
})
export class SitesModule {}
