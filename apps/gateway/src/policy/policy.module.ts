import { Module } from '@nestjs/common';
import { SitesModule } from '../sites/sites.module';
import { CredentialGuard } from './credential.guard';
import { POLICY_GUARDS, type PolicyGuard } from './policy-guard';
import { PolicyService } from './policy.service';
import { RateGuard } from './rate.guard';
import { SiteScopeGuard } from './site-scope.guard';
import { SizeGuard } from './size.guard';
import { ToolsetGuard } from './toolset.guard';

/** In this order, so that a stranger learns nothing from a later guard and uses up nobody's allowance. */
const GUARDS = [CredentialGuard, SiteScopeGuard, ToolsetGuard, RateGuard, SizeGuard];

@Module({
  imports: [SitesModule],
  providers: [
    ...GUARDS,
    { provide: POLICY_GUARDS, inject: GUARDS, useFactory: (...guards: PolicyGuard[]) => guards },
    PolicyService,
  ],
  exports: [PolicyService],
})
export class PolicyModule {}
