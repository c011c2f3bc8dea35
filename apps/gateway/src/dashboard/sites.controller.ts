import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Patch, Post } from '@nestjs/common';
import type { SiteCheck, SiteView } from '@sitebridge/protocol';
import type { ToolDefinition } from '@sitebridge/tools';
import { Audience } from '../http/audience';
import { orThrow } from '../http/refusal.exception';
import { SitesService } from '../sites/sites.service';
import { ToolLists } from '../sites/tool-lists';
import { NewSiteDto, SiteChangeDto } from './dtos';
import { OverviewService } from './overview.service';
import { SiteCheckService } from './site-check.service';

@Controller('api/sites')
@Audience('dashboard')
export class SitesController {
  constructor(
    private readonly sites: SitesService,
    private readonly checks: SiteCheckService,
    private readonly overview: OverviewService,
    private readonly lists: ToolLists,
  ) {}

  @Post()
  async add(@Body() site: NewSiteDto): Promise<SiteView> {
    return this.overview.siteView(orThrow(await this.sites.add(site)));
  }

  @Patch(':id')
  async edit(@Param('id') id: string, @Body() change: SiteChangeDto): Promise<SiteView> {
    return this.overview.siteView(orThrow(await this.sites.edit(id, change)));
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  async remove(@Param('id') id: string): Promise<void> {
    orThrow(await this.sites.remove(id));
  }

  @Post(':id/ready')
  @HttpCode(HttpStatus.OK)
  async ready(@Param('id') id: string): Promise<SiteCheck> {
    return orThrow(await this.checks.check(id));
  }

  @Get(':id/tools')
  tools(@Param('id') id: string): ToolDefinition[] {
    orThrow(this.sites.get(id));
    return this.lists.definitionsOf(id);
  }
}
