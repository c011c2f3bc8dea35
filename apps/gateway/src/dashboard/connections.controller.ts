import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Post } from '@nestjs/common';
import type { ClientConfigs, ConnectionView } from '@sitebridge/protocol';
import { Audience } from '../http/audience';
import { orThrow } from '../http/refusal.exception';
import { ConnectionsService } from '../sites/connections.service';
import { ClientConfigService } from './client-config.service';
import { NewConnectionDto } from './dtos';
import { OverviewService } from './overview.service';

@Controller('api/connections')
@Audience('dashboard')
export class ConnectionsController {
  constructor(
    private readonly connections: ConnectionsService,
    private readonly clients: ClientConfigService,
    private readonly overview: OverviewService,
  ) {}

  @Post()
  async add(@Body() connection: NewConnectionDto): Promise<ConnectionView> {
    return this.overview.connectionView(orThrow(await this.connections.add(connection)));
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  async remove(@Param('id') id: string): Promise<void> {
    orThrow(await this.connections.remove(id));
  }

  @Get(':id/config/:siteId')
  config(@Param('id') id: string, @Param('siteId') siteId: string): ClientConfigs {
    return orThrow(this.clients.configs(id, siteId));
  }
}
