import { Module } from '@nestjs/common';
import { ConnectionUse } from './connection-use';
import { ConnectionsService } from './connections.service';
import { CredentialFiles } from './credential-files';
import { SitesService } from './sites.service';

@Module({
  providers: [SitesService, ConnectionsService, ConnectionUse, CredentialFiles],
  exports: [SitesService, ConnectionsService, ConnectionUse],
})
export class SitesModule {}
