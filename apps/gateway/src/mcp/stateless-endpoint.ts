import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, type McpHttpHandler } from '@modelcontextprotocol/server';
import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import type { Response } from 'express';
import type { GuardedRequest } from '../http/guarded-request';
import type { Access } from '../policy/policy-guard';
import { ToolLists } from '../sites/tool-lists';
import { Catalog } from '../storage/catalog';
import { clientNameIn } from './client-name';
import { ConnectedApps } from './connected-apps';
import { statelessServer } from './servers';
import { ToolDispatcher } from './tool-dispatcher';

/** Serves the revision of 2026-07-28, in which each request stands alone. */
@Injectable()
export class StatelessEndpoint implements BeforeApplicationShutdown {
  /** One for each connection and site, so that removing either can end exactly its streams. */
  private readonly handlers = new Map<string, { readonly access: Access; readonly handler: McpHttpHandler }>();

  constructor(
    private readonly dispatcher: ToolDispatcher,
    private readonly catalog: Catalog,
    private readonly apps: ConnectedApps,
    lists: ToolLists,
  ) {
    lists.changed$.subscribe((siteId) => {
      for (const { access, handler } of this.handlers.values())
        if (access.siteId === siteId) handler.notify.toolsChanged();
    });
    // Deferred, so that waiting calls get their refusal before the handler closes.
    catalog.changed$.subscribe(() => setImmediate(() => this.sweep()));
  }

  handle(request: GuardedRequest, response: Response): Promise<void> {
    const { access } = request;
    this.apps.hold(response, access, () => clientNameIn(request.body));
    const auth = { token: '', clientId: access.connectionId, scopes: [], extra: { access } };
    return toNodeHandler(this.handlerFor(access))(Object.assign(request, { auth }), response, request.body);
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all([...this.handlers.values()].map(({ handler }) => handler.close()));
  }

  private handlerFor(access: Access): McpHttpHandler {
    const key = `${access.connectionId}/${access.siteId}`;
    const known = this.handlers.get(key);
    if (known) return known.handler;
    const handler = createMcpHandler(
      ({ authInfo }) => statelessServer(this.dispatcher, authInfo?.extra?.['access'] as Access),
      {
        legacy: 'reject',
      },
    );
    this.handlers.set(key, { access, handler });
    return handler;
  }

  private sweep(): void {
    for (const [key, { access, handler }] of this.handlers) {
      if (this.catalog.reaches(access.connectionId, access.siteId)) continue;
      this.handlers.delete(key);
      void handler.close();
    }
  }
}
