import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { clip, parseAddress, parseOrigins } from '@sitebridge/policy';
import {
  isRefusal,
  LIMITS,
  randomHex,
  refuse,
  TOOLSETS,
  type NewSite,
  type Refusal,
  type SiteChange,
  type SitePresence,
} from '@sitebridge/protocol';
import type { Updateable } from 'kysely';
import { Clock } from '../runtime/clock';
import { Catalog, type Site } from '../storage/catalog';
import type { Tables } from '../storage/tables';
import { ConnectionsService } from './connections.service';
import { NO_SUCH_SITE } from './no-such-site';

const FIRST_CONNECTION = 'AI app';

type Switches = Pick<Site, 'toolsets' | 'enabledTools'>;

@Injectable()
export class SitesService {
  constructor(
    private readonly catalog: Catalog,
    private readonly connections: ConnectionsService,
    private readonly clock: Clock,
  ) {}

  get(id: string): Site | Refusal {
    return this.catalog.sites.get(id) ?? NO_SUCH_SITE;
  }

  async add({ url: typed, name, origins: extra = [] }: NewSite): Promise<Site | Refusal> {
    const url = parseAddress(typed);
    if (isRefusal(url)) return url;
    const origins = parseOrigins([url.origin, ...extra]);
    if (isRefusal(origins)) return origins;
    const id = `s${randomHex(4)}`;
    await this.catalog.change(async (tables) => {
      await tables
        .insertInto('sites')
        .values({
          id,
          name: name || clip(url.host.replace(/^www\./, ''), LIMITS.nameChars),
          url: url.href,
          origins: JSON.stringify(origins),
          browserId: null,
          listed: 0,
          ready: 0,
          toolsets: '[]',
          enabledTools: '[]',
          createdAt: this.clock.now(),
        })
        .execute();
      await this.connections.insert(tables, { name: FIRST_CONNECTION, siteIds: [id] }, 'first');
    });
    return this.get(id);
  }

  edit(id: string, { name, origins: extra }: SiteChange): Promise<Site | Refusal> {
    return this.update(id, (site) => {
      const origins = extra ? parseOrigins([new URL(site.url).origin, ...extra]) : site.origins;
      return isRefusal(origins) ? origins : { name: name || site.name, origins: JSON.stringify(origins) };
    });
  }

  markReady(id: string): Promise<Site | Refusal> {
    return this.update(id, () => ({ ready: 1 }));
  }

  /** Puts a site that has no browser in this one. It still has to be allowed there. */
  assign(id: string, browserId: string): Promise<Site | Refusal> {
    return this.update(id, (site) => {
      if (!this.catalog.browsers.has(browserId)) return refuse('not_found', 'That browser is not paired. Pair it.');
      if (site.browserId === null) return { browserId, listed: 0 };
      return site.browserId === browserId
        ? { browserId }
        : refuse('access_denied', "The site lives in another browser. Take it back in that browser's panel first.");
    });
  }

  remove(id: string): Promise<Refusal | undefined> {
    return this.catalog.change(async (tables) => {
      if (!this.catalog.sites.has(id)) return NO_SUCH_SITE;
      await tables.deleteFrom('sites').where('id', '=', id).execute();
      const inUse = tables.selectFrom('connectionSites').select('connectionId');
      await tables.deleteFrom('connections').where('id', 'not in', inUse).execute();
      return undefined;
    });
  }

  /** A browser gains the free sites that it lists, with their switches, and loses those that it has stopped listing. */
  async followPresence(browserId: string, presence: readonly SitePresence[]): Promise<void> {
    const reported = (site: Site): Switches | undefined => {
      const own = presence.find(({ id }) => id === site.id);
      return (
        own && {
          toolsets: TOOLSETS.filter((toolset) => own.toolsets?.includes(toolset)),
          enabledTools: (own.enabledTools ?? []).slice(0, LIMITS.toolsPerSite),
        }
      );
    };
    const outdated = (): Site[] =>
      [...this.catalog.sites.values()].filter((site) => {
        const { toolsets, enabledTools } = site;
        const held = site.browserId === browserId && site.listed ? { toolsets, enabledTools } : undefined;
        return (site.browserId ?? browserId) === browserId && !isDeepStrictEqual(reported(site), held);
      });
    if (!outdated().length) return;
    await this.catalog.change(async (tables) => {
      if (!this.catalog.browsers.has(browserId)) return;
      for (const site of outdated()) {
        const switches = reported(site);
        const { toolsets = [], enabledTools = [] } = switches ?? {};
        const values = switches ? { browserId, listed: 1 as const } : { browserId: null, listed: 0 as const };
        await tables
          .updateTable('sites')
          .set({ ...values, toolsets: JSON.stringify(toolsets), enabledTools: JSON.stringify(enabledTools) })
          .where('id', '=', site.id)
          .execute();
      }
    });
  }

  private async update(
    id: string,
    decide: (site: Site) => Updateable<Tables['sites']> | Refusal,
  ): Promise<Site | Refusal> {
    const refusal = await this.catalog.change(async (tables) => {
      const site = this.get(id);
      const values = isRefusal(site) ? site : decide(site);
      if (isRefusal(values)) return values;
      await tables.updateTable('sites').set(values).where('id', '=', id).execute();
      return undefined;
    });
    return refusal ?? this.get(id);
  }
}
