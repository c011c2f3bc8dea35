import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Toolset } from '@sitebridge/protocol';
import { sql, type Kysely } from 'kysely';
import { Subject, type Observable } from 'rxjs';
import type { ConnectionRecord } from '../data-folder/data-folder';
import { Database } from './database';
import type { Tables } from './tables';

export interface Browser {
  readonly id: string;
  readonly name: string;
  readonly key: string;
  readonly managed: boolean;
}

export interface Site {
  readonly id: string;
  readonly name: string;
  readonly url: string;
  readonly origins: readonly string[];
  readonly browserId: string | null;
  /** Its browser has reported it as allowed. A site that was only put in a browser has not been listed yet. */
  readonly listed: boolean;
  readonly ready: boolean;
  /** The opt-in toolsets that its browser last reported as on. */
  readonly toolsets: readonly Toolset[];
  /** Likewise, the hashes of its enabled site tools. */
  readonly enabledTools: readonly string[];
}

export interface Connection extends ConnectionRecord {
  readonly name: string;
}

function byId<Item extends { readonly id: string }>(items: readonly Item[]): ReadonlyMap<string, Item> {
  return new Map(items.map((item) => [item.id, item]));
}

/** Browsers, sites and connections, oldest first. The database is the truth; this copy keeps it off the call path. */
@Injectable()
export class Catalog implements OnModuleInit {
  browsers = byId<Browser>([]);
  sites = byId<Site>([]);
  connections = byId<Connection>([]);

  private readonly changed = new Subject<void>();
  readonly changed$: Observable<void> = this.changed.asObservable();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly database: Database) {}

  onModuleInit(): Promise<void> {
    return this.load();
  }

  reaches(connectionId: string, siteId: string): boolean {
    return this.connections.get(connectionId)?.siteIds.includes(siteId) ?? false;
  }

  /** Runs edits one at a time, each in a transaction, so an edit may trust what it reads from this catalog. */
  change<Result>(edit: (tables: Kysely<Tables>) => Promise<Result>): Promise<Result> {
    const done = this.queue.then(async () => {
      const result = await this.database.transaction().execute(edit);
      await this.load();
      this.changed.next();
      // Commits are not synced to the disk, for the journal's sake. A removed credential must not survive a power cut.
      await sql`pragma wal_checkpoint`.execute(this.database);
      return result;
    });
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async load(): Promise<void> {
    const [browsers, sites, connections, scopes] = await Promise.all([
      this.database.selectFrom('browsers').selectAll().orderBy('createdAt').execute(),
      this.database.selectFrom('sites').selectAll().orderBy('createdAt').execute(),
      this.database.selectFrom('connections').selectAll().orderBy('createdAt').execute(),
      this.database
        .selectFrom('connectionSites')
        .selectAll()
        .orderBy(sql`rowid`)
        .execute(),
    ]);
    this.browsers = byId(browsers.map((row) => ({ ...row, managed: row.managed === 1 })));
    this.sites = byId(
      sites.map((row) => ({
        ...row,
        origins: JSON.parse(row.origins) as string[],
        listed: row.listed === 1,
        ready: row.ready === 1,
        // Unpairing frees a site through the foreign key, which leaves the other columns as they were.
        toolsets: row.browserId !== null && row.listed ? (JSON.parse(row.toolsets) as Toolset[]) : [],
        enabledTools: row.browserId !== null && row.listed ? (JSON.parse(row.enabledTools) as string[]) : [],
      })),
    );
    this.connections = byId(
      connections.map((row) => {
        const own = scopes.filter(({ connectionId }) => connectionId === row.id);
        return {
          ...row,
          siteIds: own.map(({ siteId }) => siteId),
          firstFor: own.filter(({ first }) => first).map(({ siteId }) => siteId),
        };
      }),
    );
  }
}
