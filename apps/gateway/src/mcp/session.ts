import { randomUUID } from 'node:crypto';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { HttpStatus } from '@nestjs/common';
import type { Response } from 'express';
import type { GuardedRequest } from '../http/guarded-request';
import type { Access } from '../policy/policy-guard';
import { clientName } from './client-name';
import { announceTools, sessionServer, type CallContext, type Caller } from './servers';
import type { ToolDispatcher } from './tool-dispatcher';

/** One client that speaks a revision of 2024 or 2025, on one site with one connection. */
export class Session {
  readonly id = randomUUID();
  /** Its HTTP requests that have no complete answer yet, its event stream included. */
  openRequests = 0;
  usedAt = 0;

  private readonly server: Server;
  private readonly transport: StreamableHTTPServerTransport;
  private readonly connected: Promise<void>;

  constructor(
    readonly access: Access,
    dispatcher: ToolDispatcher,
    hooks: { readonly opened: () => void; readonly closed: () => void },
  ) {
    this.transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: () => this.id,
      enableJsonResponse: true,
      onsessioninitialized: hooks.opened,
    });
    this.server = sessionServer(dispatcher, access, (context) => this.callerOf(context));
    this.server.onclose = hooks.closed;
    this.connected = this.server.connect(this.transport);
  }

  get client(): string | undefined {
    return clientName(this.server.getClientVersion());
  }

  async handle(request: GuardedRequest, response: Response): Promise<void> {
    this.openRequests++;
    response.once('close', () => this.openRequests--);
    await this.connected;
    // `auth` is the SDK's only way to pass something from a request to its handler.
    const auth = { token: '', clientId: request.access.connectionId, scopes: [], extra: { response } };
    await this.transport.handleRequest(Object.assign(request, { auth }), response, request.body);
  }

  /** It goes out on the event stream, if the client has opened one. */
  announceTools(): void {
    announceTools(this.server);
  }

  close(): Promise<void> {
    return this.server.close();
  }

  private callerOf({ authInfo, signal, requestId }: CallContext): Caller {
    const response = authInfo?.extra?.['response'] as Response;
    const gone = new AbortController();
    if (response.closed) gone.abort();
    response.once('close', () => response.writableFinished || gone.abort());
    signal.addEventListener('abort', () => {
      gone.abort();
      // The SDK never answers a cancelled call, which would leave its HTTP request open for ever.
      this.transport.closeSSEStream(requestId);
      if (!response.headersSent) response.status(HttpStatus.ACCEPTED).end();
    });
    return { access: (response.req as GuardedRequest).access, signal: gone.signal };
  }
}
