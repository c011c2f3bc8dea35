import { ConsoleLogger, type DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter, type NestExpressApplication } from '@nestjs/platform-express';
import { INSTALL_PATHS } from '../install-paths';
import { RelayAdapter } from '../relay/relay.adapter';
import { bodyDeadline } from './body-deadline';
import { localOnly } from './local-only';

/** A call sent just as its idle socket closes is lost, and a change is never sent again. So clients hang up first. */
const KEEP_ALIVE_MS = 60 * 60_000;

export async function createApp(module: DynamicModule): Promise<NestExpressApplication> {
  const app = await NestFactory.create<NestExpressApplication>(module, new ExpressAdapter(), {
    // Nest writes errors to stderr and every other level to stdout, which belongs to the caller.
    logger: new ConsoleLogger({ prefix: 'SiteBridge', logLevels: ['error'], colors: false }),
    abortOnError: false,
    bodyParser: false,
    forceCloseConnections: true,
  });
  app.disable('x-powered-by').disable('etag');
  app.use(localOnly, bodyDeadline);
  app.useStaticAssets(INSTALL_PATHS.dashboard, { redirect: false, dotfiles: 'ignore' });
  app.useWebSocketAdapter(new RelayAdapter(app.getHttpServer()));
  app.getHttpServer().keepAliveTimeout = KEEP_ALIVE_MS;
  app.getHttpServer().requestTimeout = 0;
  return app;
}
