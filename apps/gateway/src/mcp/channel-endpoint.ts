import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import type { Response } from 'express';
import { liftBodyDeadline } from '../http/body-deadline';
import type { GuardedRequest } from '../http/guarded-request';
import { KIND_HEADER, TOOLS_HEADER, type ChannelKind } from '../pipe/wire';
import type { Access } from '../policy/policy-guard';
import { ToolLists } from '../sites/tool-lists';
import { Catalog } from '../storage/catalog';
import { ChannelTransport } from './channel-transport';
import { ConnectedApps } from './connected-apps';
import { announceTools, sessionServer, statelessServer } from './servers';
import { SESSIONS_PER_CONNECTION } from './session-endpoint';
import { ToolDispatcher } from './tool-dispatcher';

interface Served {
  announceTools(): void;
  close(): Promise<void>;
}

/** Serves stdio pipes, in any revision. The dispatcher runs the guards again for each call on a channel. */
@Injectable()
export class ChannelEndpoint implements BeforeApplicationShutdown {
  private readonly channels = new Map<Served, Access>();

  constructor(
    private readonly dispatcher: ToolDispatcher,
    private readonly catalog: Catalog,
    private readonly lists: ToolLists,
    private readonly apps: ConnectedApps,
  ) {
    lists.changed$.subscribe((siteId) => {
      for (const [served, access] of this.channels) if (access.siteId === siteId) served.announceTools();
    });
    // Deferred, so that waiting calls get their refusal before the channel closes.
    catalog.changed$.subscribe(() => setImmediate(() => this.sweep()));
  }

  handle(request: GuardedRequest, response: Response): void {
    if (response.closed) return;
    liftBodyDeadline(request);
    this.makeRoom(request.access.connectionId);
    response.setHeader(TOOLS_HEADER, this.lists.digestOf(request.access.siteId));
    const transport = new ChannelTransport(response);
    const served = this.serve(request.header(KIND_HEADER), request.access, transport);
    this.apps.hold(response, request.access, () => transport.client);
    this.channels.set(served, request.access);
    response.once('close', () => this.channels.delete(served));
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all([...this.channels.keys()].map((served) => served.close()));
  }

  /** Both SDKs abort a call's signal when it is cancelled, and when the channel ends. */
  private serve(kind: string | undefined, access: Access, transport: ChannelTransport): Served {
    if (kind === ('stateless' satisfies ChannelKind)) {
      let latest: ReturnType<typeof statelessServer> | undefined;
      const stdio = serveStdio(() => (latest = statelessServer(this.dispatcher, access)), {
        transport,
        legacy: 'reject',
      });
      // The SDK hands the notification to the client's subscriptions, and drops it if there are none.
      return { announceTools: () => announceTools(latest), close: () => stdio.close() };
    }
    const server = sessionServer(this.dispatcher, access, ({ signal }) => ({ access, signal }));
    void server.connect(transport);
    return { announceTools: () => announceTools(server), close: () => server.close() };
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
