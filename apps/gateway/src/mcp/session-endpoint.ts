import { HttpStatus, Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { refuse } from '@sitebridge/protocol';
import type { Response } from 'express';
import { repeat } from 'rxjs';
import type { GuardedRequest } from '../http/guarded-request';
import { sendRefusal } from '../http/refusal.filter';
import type { Access } from '../policy/policy-guard';
import { Clock } from '../runtime/clock';
import { ToolLists } from '../sites/tool-lists';
import { Catalog } from '../storage/catalog';
import { ConnectedApps } from './connected-apps';
import { Session } from './session';
import { ToolDispatcher } from './tool-dispatcher';

/** Long, because the official clients do not recover from a lost session. */
export const SESSION_IDLE_MS = 24 * 60 * 60_000;
export const SESSIONS_PER_CONNECTION = 100;
const SWEEP_MS = 10 * 60_000;

const SESSION_NOT_FOUND_CODE = -32001;
const SESSION_NOT_FOUND = refuse('not_found', 'Session not found. Send initialize to start a new one.');

/** Serves the revisions of 2024 and 2025, which have a handshake and sessions. */
@Injectable()
export class SessionEndpoint implements BeforeApplicationShutdown {
  private readonly sessions = new Map<string, Session>();

  constructor(
    private readonly dispatcher: ToolDispatcher,
    private readonly catalog: Catalog,
    private readonly clock: Clock,
    private readonly apps: ConnectedApps,
    lists: ToolLists,
  ) {
    lists.changed$.subscribe((siteId) => {
      for (const session of this.sessions.values()) if (session.access.siteId === siteId) session.announceTools();
    });
    // Deferred, so that waiting calls get their refusal before the session closes.
    catalog.changed$.subscribe(() => setImmediate(() => this.sweep()));
    clock
      .after(SWEEP_MS)
      .pipe(repeat())
      .subscribe(() => this.sweep());
  }

  async handle(request: GuardedRequest, response: Response): Promise<void> {
    const { access } = request;
    const id = request.header('mcp-session-id');
    const session = id ? this.sessions.get(id) : this.create(access);
    if (session?.access.connectionId !== access.connectionId || session.access.siteId !== access.siteId) {
      return sendRefusal(response, HttpStatus.NOT_FOUND, SESSION_NOT_FOUND, SESSION_NOT_FOUND_CODE);
    }
    session.usedAt = this.clock.now();
    if (request.method === 'GET') this.apps.hold(response, access, () => session.client);
    await session.handle(request, response);
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all([...this.sessions.values()].map((session) => session.close()));
  }

  /** It is kept only if its first request is a handshake. To any other, its transport gives the proper error. */
  private create(access: Access): Session {
    const session: Session = new Session(access, this.dispatcher, {
      opened: () => {
        this.makeRoom(access.connectionId);
        this.sessions.set(session.id, session);
      },
      closed: () => this.sessions.delete(session.id),
    });
    return session;
  }

  /** Many clients never end their sessions, so the least used gives way, and a new client is never turned down. */
  private makeRoom(connectionId: string): void {
    const own = [...this.sessions.values()].filter(({ access }) => access.connectionId === connectionId);
    if (own.length < SESSIONS_PER_CONNECTION) return;
    void own.sort((a, b) => a.openRequests - b.openRequests || a.usedAt - b.usedAt)[0]?.close();
  }

  private sweep(): void {
    for (const session of this.sessions.values()) {
      const idle = !session.openRequests && this.clock.now() - session.usedAt >= SESSION_IDLE_MS;
      if (idle || !this.catalog.reaches(session.access.connectionId, session.access.siteId)) void session.close();
    }
  }
}
