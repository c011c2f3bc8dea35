import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Patch, Post, Put, Req } from '@nestjs/common';
import type {
  ImportReport,
  SiteToolList,
  SiteToolView,
  ToolOutcome,
  ToolPin,
  ToolsFile,
  ToolTest,
} from '@sitebridge/protocol';
import { IsBoolean, IsObject } from 'class-validator';
import type { Request } from 'express';
import { Optional } from '../dashboard/dtos';
import { Audience } from '../http/audience';
import { FileBody } from '../http/json-body.interceptor';
import { orThrow } from '../http/refusal.exception';
import { DashboardPlans } from './dashboard-plans';
import { DiscoveryService } from './discovery.service';
import { SiteToolsService } from './site-tools.service';

class ToolEditDto {
  @IsObject()
  readonly tool!: unknown;
}

class ToolPinDto implements ToolPin {
  @IsBoolean()
  readonly pinned!: boolean;
}

class ToolTestDto implements ToolTest {
  @Optional()
  @IsObject()
  readonly args?: ToolTest['args'];
}

@Controller('api/sites/:id')
@Audience('dashboard')
export class SiteToolsController {
  constructor(
    private readonly tools: SiteToolsService,
    private readonly discovery: DiscoveryService,
    private readonly plans: DashboardPlans,
  ) {}

  @Get('site-tools')
  async list(@Param('id') id: string): Promise<SiteToolList> {
    return orThrow(await this.tools.list(id));
  }

  @Put('site-tools/:name')
  async edit(
    @Param('id') id: string,
    @Param('name') name: string,
    @Body() { tool }: ToolEditDto,
  ): Promise<SiteToolView> {
    return orThrow(await this.tools.edit(id, name, tool));
  }

  @Patch('site-tools/:name')
  async pin(
    @Param('id') id: string,
    @Param('name') name: string,
    @Body() { pinned }: ToolPinDto,
  ): Promise<SiteToolView> {
    return orThrow(await this.tools.pin(id, name, pinned));
  }

  @Delete('site-tools/:name')
  @HttpCode(HttpStatus.NO_CONTENT)
  async remove(@Param('id') id: string, @Param('name') name: string): Promise<void> {
    orThrow(await this.tools.remove(id, name));
  }

  @Post('site-tools/:name/test')
  @HttpCode(HttpStatus.OK)
  async test(@Param('id') id: string, @Param('name') name: string, @Body() test: ToolTestDto): Promise<ToolOutcome> {
    return orThrow(await this.plans.test(id, name, test));
  }

  @Get('export')
  export(@Param('id') id: string): ToolsFile {
    return orThrow(this.tools.export(id));
  }

  @Post('import')
  @FileBody()
  @HttpCode(HttpStatus.OK)
  async import(@Param('id') id: string, @Req() { body }: Request): Promise<ImportReport> {
    return orThrow(await this.discovery.import(id, (body as Buffer | undefined) ?? Buffer.alloc(0)));
  }

  @Post('discover')
  @HttpCode(HttpStatus.OK)
  async discover(@Param('id') id: string): Promise<ToolOutcome> {
    return orThrow(await this.plans.findApi(id));
  }
}
