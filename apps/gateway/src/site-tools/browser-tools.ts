import { Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { merge } from 'rxjs';
import { RelayService, type ToolMessage } from '../relay/relay.service';
import { Clock } from '../runtime/clock';
import { Catalog } from '../storage/catalog';
import { ToolStore } from '../storage/tool-store';
import { DashboardPlans } from './dashboard-plans';
import { DiscoveryService } from './discovery.service';
import { SiteToolsService } from './site-tools.service';

const BURST_MS = 50;

/** Keeps each browser's list of tools current, and takes in what it finds. */
@Injectable()
export class BrowserTools implements OnApplicationBootstrap {
  private readonly logger = new Logger('SiteTools');
  /** For each site, the online browser that has been sent its tools. */
  private told = new Map<string, string>();
  private readonly due = new Set<string>();
  /** The sites that were last reported with "Learn" off. */
  private readonly idle = new Set<string>();

  constructor(
    private readonly relay: RelayService,
    private readonly catalog: Catalog,
    private readonly store: ToolStore,
    private readonly tools: SiteToolsService,
    private readonly discovery: DiscoveryService,
    private readonly plans: DashboardPlans,
    private readonly clock: Clock,
  ) {}

  onApplicationBootstrap(): void {
    merge(this.relay.online$, this.catalog.changed$).subscribe(() => this.greet());
    this.store.changed$.subscribe((siteId) => this.offerSoon(siteId));
    this.relay.presenceChanged$.subscribe(() => this.followLearning());
    // Not awaited: a specification's trial needs later messages from the same socket.
    this.relay.toolMessages$.subscribe((message) => this.inBackground(this.take(message)));
  }

  private take({ event, data }: ToolMessage): Promise<unknown> {
    switch (event) {
      case 'learned':
        return this.discovery.learned(data);
      case 'described':
        return this.discovery.described(data);
      case 'pin':
        return this.tools.pin(data.siteId, data.name, data.pinned);
      case 'find_api':
        return this.plans.findApi(data.siteId);
    }
  }

  private inBackground(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.logger.error(error));
  }

  private followLearning(): void {
    for (const site of this.catalog.sites.values()) {
      const presence = this.relay.presenceOf(site);
      if (presence && !presence.learning) this.idle.add(site.id);
      else if (presence && this.idle.delete(site.id)) this.inBackground(this.discovery.begin(site.id));
    }
  }

  private greet(): void {
    const before = this.told;
    this.told = new Map();
    for (const { id, browserId } of this.catalog.sites.values()) {
      if (!browserId || !this.relay.isOnline(browserId)) continue;
      this.told.set(id, browserId);
      if (before.get(id) !== browserId) this.offer(id);
    }
  }

  private offerSoon(siteId: string): void {
    const enabled = this.catalog.sites.get(siteId)?.enabledTools.length ?? 0;
    // The browser must see that an enabled tool has gone, even if the same one comes back a moment later.
    if (this.store.tallyOf(siteId).enabled < enabled) return this.offer(siteId);
    if (this.due.has(siteId)) return;
    this.due.add(siteId);
    this.clock.after(BURST_MS).subscribe(() => {
      this.due.delete(siteId);
      this.offer(siteId);
    });
  }

  private offer(siteId: string): void {
    const browserId = this.told.get(siteId);
    const tools = this.store.toolsOf(siteId).map(({ tool, pinned }) => ({ tool, pinned }));
    if (browserId) this.relay.send(browserId, 'tools', { siteId, tools, notes: this.store.notesOf(siteId) });
  }
}
