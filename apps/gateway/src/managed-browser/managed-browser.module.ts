import { Module } from '@nestjs/common';
import { ApprovalsModule } from '../approvals/approvals.module';
import { PairingModule } from '../pairing/pairing.module';
import { RelayModule } from '../relay/relay.module';
import { SitesModule } from '../sites/sites.module';
import { ChromeStarter } from './chrome-starter';
import { KeptBrowserService } from './kept-browser.service';
import { ManagedBrowserController } from './managed-browser.controller';
import { THROWAWAY_BROWSERS } from './throwaway-browser';
import { ThrowawayBrowserService } from './throwaway-browser.service';

@Module({
  imports: [ApprovalsModule, PairingModule, RelayModule, SitesModule],
  controllers: [ManagedBrowserController],
  providers: [ChromeStarter, KeptBrowserService, { provide: THROWAWAY_BROWSERS, useClass: ThrowawayBrowserService }],
})
export class ManagedBrowserModule {}
