import { Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR, APP_PIPE } from '@nestjs/core';
import { PolicyModule } from '../policy/policy.module';
import { SitesModule } from '../sites/sites.module';
import { AudienceGuard } from './audience.guard';
import { DtoPipe } from './dto.pipe';
import { JsonBodyInterceptor } from './json-body.interceptor';
import { RefusalFilter } from './refusal.filter';

@Module({
  imports: [PolicyModule, SitesModule],
  providers: [
    { provide: APP_GUARD, useClass: AudienceGuard },
    { provide: APP_INTERCEPTOR, useClass: JsonBodyInterceptor },
    { provide: APP_PIPE, useClass: DtoPipe },
    { provide: APP_FILTER, useClass: RefusalFilter },
  ],
})
export class HttpModule {}
