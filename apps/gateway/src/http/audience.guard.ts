import { HttpStatus, Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { refuse } from '@sitebridge/protocol';
import type { Request } from 'express';
import { PolicyService } from '../policy/policy.service';
import { GatewayRuntime } from '../runtime/gateway-runtime';
import { sameSecret } from '../runtime/secrets';
import { Audience, type AudienceName } from './audience';
import { bearerToken, type GuardedRequest } from './guarded-request';
import { RefusalException } from './refusal.exception';
import { ConnectionsService } from '../sites/connections.service';

const NO_AUDIENCE = refuse('access_denied', 'This route is open to nobody.');
const NOT_THE_DASHBOARD = refuse(
  'access_denied',
  'The dashboard token is missing or wrong. Open the setup link that "sitebridge start" prints.',
);

@Injectable()
export class AudienceGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly runtime: GatewayRuntime,
    private readonly connections: ConnectionsService,
    private readonly policy: PolicyService,
  ) {}

  canActivate(context: ExecutionContext): boolean {
    // The relay signs a browser on by challenge, on the socket itself.
    if (context.getType() === 'ws') return true;
    const request = context.switchToHttp().getRequest<GuardedRequest>();
    const targets = [context.getHandler(), context.getClass()];
    switch (this.reflector.getAllAndOverride<AudienceName | undefined>(Audience, targets)) {
      case 'public':
        return true;
      case 'dashboard':
        return this.admitDashboard(request);
      case 'connection':
        return this.admitConnection(request);
      case undefined:
        throw new RefusalException(NO_AUDIENCE, HttpStatus.FORBIDDEN);
    }
  }

  private admitDashboard(request: Request): true {
    if (sameSecret(bearerToken(request), this.runtime.settings.dashboardToken)) return true;
    throw new RefusalException(NOT_THE_DASHBOARD, HttpStatus.UNAUTHORIZED);
  }

  private admitConnection(request: GuardedRequest): true {
    request.access = {
      connectionId: this.connections.withToken(bearerToken(request))?.id ?? '',
      siteId: String(request.params['siteId']),
      bytes: Number(request.headers['content-length'] ?? 0),
    };
    const denial = this.policy.check(request.access);
    if (denial) throw new RefusalException(denial.refusal, denial.status);
    return true;
  }
}
