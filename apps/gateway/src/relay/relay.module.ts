import { Module } from '@nestjs/common';
import { PairingModule } from '../pairing/pairing.module';
import { SitesModule } from '../sites/sites.module';
import { RelayGateway } from './relay.gateway';
import { RelayService } from './relay.service';
import { SignOnService } from './sign-on.service';

@Module({
  imports: [PairingModule, SitesModule],
  providers: [RelayGateway, RelayService, SignOnService],
  exports: [RelayService],
})
export class RelayModule {}
