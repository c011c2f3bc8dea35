import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import type { Response } from 'express';
import { liftBodyDeadline } from '../http/body-deadline';
import type { GuardedRequest } from '../http/guarded-request';
import { KIND_HEADER, type ChannelKind } from '../pipe/wire';
import type { Access } from '../policy/policy-guard';
import { Catalog } from '../storage/catalog';
import { ChannelTransport } from './channel-transport';
import { sessionServer, statelessServer } from './servers';
import { SESSIONS_PER_CONNECTION } from './session-endpoint';
import { ToolDispatcher } from './tool-dispatcher';

interface Served {
  close(): Promise<void>;
}

/** Serves stdio pipes, in any revision. The dispatcher runs the guards again for each call on a channel. */
@Injectable()
export class ChannelEndpoint implements BeforeApplicationShutdown {
  private readonly channels = new Map<Served, Access>();

  constructor(
    private readonly dispatcher: ToolDispatcher,
    private readonly catalog: Catalog,
  ) {
    // Deferred, so that waiting calls get their refusal before the channel closes.
    catalog.changed$.subscribe(() => setImmediate(() => this.sweep()));
  }

  handle(request: GuardedRequest, response: Response): void {
    if (response.closed) return;
    liftBodyDeadline(request);
    this.makeRoom(request.access.connectionId);
    const served = this.serve(request.header(KIND_HEADER), request.access, new ChannelTransport(response));
    this.channels.set(served, request.access);
    response.once('close', () => this.channels.delete(served));
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all([...this.channels.keys()].map((served) => served.close()));
  }

  /** Both SDKs abort a call's signal when it is cancelled, and when the channel ends. */
  private serve(kind: string | undefined, access: Access, transport: ChannelTransport): Served {
    if (kind === ('stateless' satisfies ChannelKind)) {
      return serveStdio(() => statelessServer(this.dispatcher, access), { transport, legacy: 'reject' });
    }
    const server = sessionServer(this.dispatcher, access, ({ signal }) => ({ access, signal }));
    void server.connect(transport);
    return server;
  }

  /** The oldest gives way. Its pipe opens another channel for its next call. */
  private makeRoom(connectionId: string): void {
    const own = [...this.channels].filter(([, access]) => access.connectionId === connectionId);
    if (own.length >= SESSIONS_PER_CONNECTION) void own[0]?.[0].close();
  }

  private sweep(): void {
    for (const [served, { connectionId, siteId }] of this.channels) {
      if (!this.catalog.reaches(connectionId, siteId)) void served.close();
    }
  }
}
