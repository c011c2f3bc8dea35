import { Body, Controller, Get, Header, HttpCode, HttpStatus, Post, Res } from '@nestjs/common';
import { prove, refuse, VERSION, type Health, type Overview, type ProofAnswer } from '@sitebridge/protocol';
import type { Response } from 'express';
import { fromEvent, map, merge, repeat, takeUntil } from 'rxjs';
import { Audience } from '../http/audience';
import { RefusalException } from '../http/refusal.exception';
import { Clock } from '../runtime/clock';
import { GatewayRuntime } from '../runtime/gateway-runtime';
import { Catalog } from '../storage/catalog';
import { ProofRequestDto } from './dtos';
import { OverviewService } from './overview.service';

const KEEP_ALIVE_MS = 15_000;
const UNKNOWN_CREDENTIAL = refuse(
  'access_denied',
  'This gateway has no such connection; it may have been removed. Get a configuration from "Connect AI".',
);

@Controller('api')
export class GatewayController {
  constructor(
    private readonly views: OverviewService,
    private readonly catalog: Catalog,
    private readonly runtime: GatewayRuntime,
    private readonly clock: Clock,
  ) {}

  @Get('health')
  // The extension knocks here before it opens its socket.
  @Header('Cross-Origin-Resource-Policy', 'cross-origin')
  @Audience('public')
  health(): Health {
    return { name: 'sitebridge', version: VERSION };
  }

  @Post('proof')
  @Audience('public')
  @HttpCode(HttpStatus.OK)
  async proof(@Body() { credential, nonce }: ProofRequestDto): Promise<ProofAnswer> {
    // The Host check has made sure that `port` is the one which the caller dialled.
    const { settings, port } = this.runtime;
    const token =
      credential === 'dashboard' ? settings.dashboardToken : this.catalog.connections.get(credential)?.token;
    if (!token) throw new RefusalException(UNKNOWN_CREDENTIAL, HttpStatus.UNAUTHORIZED);
    return { proof: await prove(token, { prover: 'gateway', port, nonces: [nonce] }) };
  }

  @Get('overview')
  @Audience('dashboard')
  overview(): Overview {
    return this.views.overview();
  }

  @Get('events')
  @Audience('dashboard')
  events(@Res() response: Response): void {
    if (response.closed) return;
    response.writeHead(HttpStatus.OK, { 'Content-Type': 'text/event-stream' });
    const overviews$ = this.views.watch().pipe(map((json) => `data: ${json}`));
    const keepAlives$ = this.clock.after(KEEP_ALIVE_MS).pipe(
      repeat(),
      map(() => ': keep-alive'),
    );
    merge(overviews$, keepAlives$)
      .pipe(takeUntil(fromEvent(response, 'close')))
      .subscribe((event) => response.write(`${event}\n\n`));
  }

  @Post('stop')
  @Audience('dashboard')
  @HttpCode(HttpStatus.NO_CONTENT)
  stop(@Res({ passthrough: true }) response: Response): void {
    response.once('close', this.runtime.settings.stop);
  }
}
