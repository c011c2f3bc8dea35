import { Controller, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import type { ManagedBrowserView } from '@sitebridge/protocol';
import { Audience } from '../http/audience';
import { orThrow } from '../http/refusal.exception';
import { SitesService } from '../sites/sites.service';
import { KeptBrowserService } from './kept-browser.service';

@Controller('api/sites/:id/managed-browser')
@Audience('dashboard')
export class ManagedBrowserController {
  constructor(
    private readonly browser: KeptBrowserService,
    private readonly sites: SitesService,
  ) {}

  @Post()
  @HttpCode(HttpStatus.OK)
  async open(@Param('id') id: string, @Query('ready') ready?: string): Promise<ManagedBrowserView> {
    const browser = orThrow(await this.browser.open(id));
    if (ready === 'true') orThrow(await this.sites.markReady(id));
    return browser;
  }
}
