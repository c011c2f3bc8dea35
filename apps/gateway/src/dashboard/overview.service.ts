import { Injectable } from '@nestjs/common';
import { VERSION, type ConnectionView, type Overview, type SiteView } from '@sitebridge/protocol';
import { audit, distinctUntilChanged, map, merge, startWith, type Observable } from 'rxjs';
import { ActionBook } from '../approvals/action-book';
import { INSTALL_PATHS } from '../install-paths';
import { RelayService } from '../relay/relay.service';
import { Clock } from '../runtime/clock';
import { GatewayRuntime } from '../runtime/gateway-runtime';
import { ConnectionUse } from '../sites/connection-use';
import { Catalog, type Connection, type Site } from '../storage/catalog';
import { ToolStore } from '../storage/tool-store';

const BURST_MS = 30;

/** What the dashboard is shown. Views name their fields one by one, so that no key or token can slip into one. */
@Injectable()
export class OverviewService {
  constructor(
    private readonly catalog: Catalog,
    private readonly store: ToolStore,
    private readonly relay: RelayService,
    private readonly book: ActionBook,
    private readonly use: ConnectionUse,
    private readonly runtime: GatewayRuntime,
    private readonly clock: Clock,
  ) {}

  overview(): Overview {
    const { browsers, sites, connections } = this.catalog;
    return {
      gateway: { version: VERSION, url: this.runtime.url, extensionPath: INSTALL_PATHS.extension },
      browsers: [...browsers.values()].map(({ id, name, managed }) => ({
        id,
        name,
        managed,
        online: this.relay.isOnline(id),
      })),
      sites: [...sites.values()].map((site) => this.siteView(site)),
      connections: [...connections.values()].map((connection) => this.connectionView(connection)),
    };
  }

  /** The overview as JSON: at once, and after each burst of changes. */
  watch(): Observable<string> {
    const { catalog, store, relay, book, use } = this;
    const stored$ = merge(catalog.changed$, store.changed$);
    return merge(stored$, relay.online$, relay.presenceChanged$, book.cardsChanged$, use.used$).pipe(
      audit(() => this.clock.after(BURST_MS)),
      startWith(undefined),
      map(() => JSON.stringify(this.overview())),
      distinctUntilChanged(),
    );
  }

  siteView(site: Site): SiteView {
    const { id, name, url, origins, browserId, ready, toolsets } = site;
    const presence = this.relay.presenceOf(site);
    const [waitingCards, siteTools] = [this.book.waitingCards(id), this.store.tallyOf(id)];
    return { id, name, url, origins, browserId, ready, presence, toolsets, waitingCards, siteTools };
  }

  connectionView({ id, name, siteIds, firstFor }: Connection): ConnectionView {
    return { id, name, siteIds, firstFor, lastUse: this.use.lastUse(id) };
  }
}
