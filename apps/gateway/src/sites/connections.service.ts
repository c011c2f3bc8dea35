import { Injectable } from '@nestjs/common';
import { isRefusal, randomHex, refuse, type NewConnection, type Refusal } from '@sitebridge/protocol';
import type { Kysely } from 'kysely';
import { Clock } from '../runtime/clock';
import { sameSecret } from '../runtime/secrets';
import { Catalog, type Connection } from '../storage/catalog';
import type { Tables } from '../storage/tables';
import { NO_SUCH_SITE } from './no-such-site';

const NO_SUCH_CONNECTION = refuse('not_found', 'There is no connection with that id. The dashboard shows them.');

@Injectable()
export class ConnectionsService {
  constructor(
    private readonly catalog: Catalog,
    private readonly clock: Clock,
  ) {}

  get(id: string): Connection | Refusal {
    return this.catalog.connections.get(id) ?? NO_SUCH_CONNECTION;
  }

  withToken(token: string): Connection | undefined {
    return [...this.catalog.connections.values()].find((connection) => sameSecret(token, connection.token));
  }

  async add(connection: NewConnection): Promise<Connection | Refusal> {
    const id = await this.catalog.change<string | Refusal>(async (tables) =>
      connection.siteIds.every((siteId) => this.catalog.sites.has(siteId))
        ? this.insert(tables, connection, 'further')
        : NO_SUCH_SITE,
    );
    return isRefusal(id) ? id : this.get(id);
  }

  /** A part of a change to the catalog, so that a site and its first connection appear together. */
  async insert(tables: Kysely<Tables>, { name, siteIds }: NewConnection, rank: 'first' | 'further'): Promise<string> {
    const id = `c${randomHex(4)}`;
    // Strictly increasing, even when the clock is set back, because readers of the credential files sort by it.
    const createdAt = Math.max(this.clock.now(), ([...this.catalog.connections.values()].at(-1)?.createdAt ?? 0) + 1);
    await tables.insertInto('connections').values({ id, name, token: randomHex(), createdAt }).execute();
    await tables
      .insertInto('connectionSites')
      .values([...new Set(siteIds)].map((siteId) => ({ connectionId: id, siteId, first: rank === 'first' ? 1 : 0 })))
      .execute();
    return id;
  }

  remove(id: string): Promise<Refusal | undefined> {
    return this.catalog.change(async (tables) => {
      if (!this.catalog.connections.has(id)) return NO_SUCH_CONNECTION;
      await tables.deleteFrom('connections').where('id', '=', id).execute();
      return undefined;
    });
  }
}
