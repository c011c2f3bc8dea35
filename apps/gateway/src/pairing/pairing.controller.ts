import { Controller, Delete, HttpCode, HttpStatus, Param, Post } from '@nestjs/common';
import type { PairingCode } from '@sitebridge/protocol';
import { Audience } from '../http/audience';
import { orThrow } from '../http/refusal.exception';
import { PairingService } from './pairing.service';

@Controller('api')
export class PairingController {
  constructor(private readonly pairing: PairingService) {}

  @Post('pairing-codes')
  @Audience('dashboard')
  issueCode(): PairingCode {
    return this.pairing.issueCode();
  }

  @Delete('browsers/:id')
  @Audience('dashboard')
  @HttpCode(HttpStatus.NO_CONTENT)
  async removeBrowser(@Param('id') id: string): Promise<void> {
    orThrow(await this.pairing.removeBrowser(id));
  }
}
