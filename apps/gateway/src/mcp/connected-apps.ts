import { Injectable } from '@nestjs/common';
import { RECENT_USE_MINUTES, type ConnectedApp } from '@sitebridge/tools';
import type { Response } from 'express';
import type { Access } from '../policy/policy-guard';
import { Clock } from '../runtime/clock';
import { Catalog } from '../storage/catalog';

/** An app chooses its own name, and may choose another for each call. */
const REMEMBERED_CALLERS = 1_000;

interface App extends Pick<Access, 'siteId' | 'connectionId'> {
  /** What it calls itself. */
  readonly client: string | undefined;
}

function keyOf({ siteId, connectionId, client = '' }: App): string {
  return `${siteId}/${connectionId}/${client}`;
}

/**
 * The AI apps that hold a stdio channel or an event stream open, or have lately called a tool. A session alone does
 * not count, since many clients never end theirs.
 */
@Injectable()
export class ConnectedApps {
  private readonly holders = new Set<() => App>();
  /** The latest last. */
  private readonly callers = new Map<string, App & { readonly at: number }>();

  constructor(
    private readonly catalog: Catalog,
    private readonly clock: Clock,
  ) {}

  /** Counts an app until `response` closes. A channel tells its name only after it has opened. */
  hold(response: Response, access: Access, client: () => string | undefined): void {
    if (response.closed) return;
    const holder = (): App => ({ ...access, client: client() });
    this.holders.add(holder);
    response.once('close', () => this.holders.delete(holder));
  }

  called({ siteId, connectionId }: Access, client: string | undefined): void {
    const app = { siteId, connectionId, client, at: this.clock.now() };
    this.callers.delete(keyOf(app));
    this.callers.set(keyOf(app), app);
    const [oldest = ''] = this.callers.keys();
    if (this.callers.size > REMEMBERED_CALLERS) this.callers.delete(oldest);
  }

  /** The apps on a caller's site, the caller first. Those with the same connection and name count as one. */
  seenBy(access: Access, client: string | undefined): ConnectedApp[] {
    const since = this.clock.now() - RECENT_USE_MINUTES * 60_000;
    const caller = { ...access, client };
    const apps = [
      caller,
      ...[...this.holders].map((holder) => holder()),
      ...[...this.callers.values()].filter(({ at }) => at > since).reverse(),
    ].filter(({ siteId, connectionId }) => siteId === access.siteId && this.catalog.reaches(connectionId, siteId));
    return [...new Map(apps.map((app) => [keyOf(app), app]))].map(([key, app]) => ({
      connection: this.catalog.connections.get(app.connectionId)?.name ?? '',
      client: app.client,
      isCaller: key === keyOf(caller),
    }));
  }
}
