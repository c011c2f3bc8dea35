import { Injectable } from '@nestjs/common';
import { clientConfigs } from '@sitebridge/clients';
import { isRefusal, refuse, type ClientConfigs, type Refusal } from '@sitebridge/protocol';
import { DataFolder } from '../data-folder/data-folder';
import { INSTALL_PATHS } from '../install-paths';
import { GatewayRuntime } from '../runtime/gateway-runtime';
import { ConnectionsService } from '../sites/connections.service';
import { SitesService } from '../sites/sites.service';

@Injectable()
export class ClientConfigService {
  constructor(
    private readonly sites: SitesService,
    private readonly connections: ConnectionsService,
    private readonly runtime: GatewayRuntime,
    private readonly folder: DataFolder,
  ) {}

  configs(connectionId: string, siteId: string): ClientConfigs | Refusal {
    const connection = this.connections.get(connectionId);
    if (isRefusal(connection)) return connection;
    const site = this.sites.get(siteId);
    if (isRefusal(site)) return site;
    if (!connection.siteIds.includes(siteId)) {
      return refuse('not_found', 'That connection is not for that site. Add a connection for it.');
    }
    const paths = { node: process.execPath, bin: INSTALL_PATHS.bin, dataFolder: this.folder.path };
    return clientConfigs({ site, connection, gatewayUrl: this.runtime.url, paths });
  }
}
