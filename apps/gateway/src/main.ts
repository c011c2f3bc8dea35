import 'reflect-metadata';
import { once } from 'node:events';
import { Logger, type INestApplication } from '@nestjs/common';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import { AppModule } from './app.module';
import { DataFolder } from './data-folder/data-folder';
import { createApp } from './http/create-app';
import { GatewayRuntime, LOOPBACK } from './runtime/gateway-runtime';
import { openStorage, type Storage } from './storage/open-storage';

export interface GatewayOptions {
  readonly dataDir?: string;
  /** 0 picks a free port. */
  readonly port: number;
  readonly approvalWaitSeconds: number;
}

export interface RunningGateway {
  readonly url: string;
  readonly setupLink: string;
  readonly app: INestApplication;
  close(): Promise<void>;
  /** Resolves once the gateway has closed, whoever asked it to. */
  readonly closed: Promise<void>;
}

/** Turns what the system refused into advice. Anything else is a bug, and is thrown on. */
function explain(error: unknown, folder: DataFolder, port: number): Refusal {
  const { code, syscall, message, cause, address } = error as NodeJS.ErrnoException & { address?: string };
  if (address === LOOPBACK || code === 'ERR_SOCKET_BAD_PORT') {
    const reason = code === 'EADDRINUSE' ? 'is already in use by another program' : `cannot be used (${code})`;
    return refuse('access_blocked', `Port ${port} ${reason}. Choose another with --port.`);
  }
  if (!syscall && !cause) throw error;
  return refuse(
    'invalid_input',
    `The data folder ${folder.path} cannot be used (${message}). Repair it, or give another --data-dir.`,
  );
}

async function serve(folder: DataFolder, storage: Storage, options: GatewayOptions): Promise<RunningGateway> {
  const { database, dashboardToken } = storage;
  const { approvalWaitSeconds } = options;
  let app: NestExpressApplication | undefined;
  let closing: Promise<void> | undefined;
  let markClosed: () => void;
  const closed = new Promise<void>((resolve) => (markClosed = resolve));
  const close = (): Promise<void> =>
    (closing ??= Promise.resolve(app?.close())
      .finally(() => storage.close())
      .finally(markClosed));
  const stop = (): void => void close().catch((error: unknown) => Logger.error(error));

  try {
    app = await createApp(AppModule.forRoot(folder, database, { approvalWaitSeconds, dashboardToken, stop }));
    await app.init();
    // Not `app.listen`, which logs a taken port as a crash.
    await once(app.getHttpServer().listen(options.port, LOOPBACK), 'listening');
    const { port, url } = app.get(GatewayRuntime);
    folder.lastStart.write({ port, approvalWaitSeconds });
    folder.gateway.write({ pid: process.pid, port });
    return { url, setupLink: `${url}/#token=${dashboardToken}`, app, close, closed };
  } catch (error) {
    // Nest's `close` throws again what its `init` threw.
    await close().catch(() => undefined);
    throw error;
  }
}

export async function startGateway(options: GatewayOptions): Promise<RunningGateway | Refusal> {
  const folder = new DataFolder(options.dataDir);
  try {
    const storage = await openStorage(folder);
    return isRefusal(storage) ? storage : await serve(folder, storage, options);
  } catch (error) {
    return explain(error, folder, options.port);
  }
}
