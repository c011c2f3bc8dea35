import { Injectable, Logger } from '@nestjs/common';
import type {
  ActionUpdate,
  BrowserMessage,
  GatewayData,
  GatewayMessage,
  OfferedSite,
  SitePresence,
} from '@sitebridge/protocol';
import { BehaviorSubject, filter, from, map, of, race, Subject, switchMap, take, type Observable } from 'rxjs';
import { Clock } from '../runtime/clock';
import { SitesService } from '../sites/sites.service';
import { Catalog, type Site } from '../storage/catalog';
import type { Link } from './link';

/** Enough for a restarting worker to come back, or for the extension to find a gateway that has just started. */
export const SIGN_ON_WAIT_MS = 3_000;
const WAKE_MS = 30_000;

export interface Report<Content> {
  readonly browserId: string;
  readonly content: Content;
}

export type ToolMessage = Extract<BrowserMessage, { event: 'learned' | 'described' | 'pin' | 'find_api' }>;

/** Starts a browser if it is one that the gateway can start, and resolves when it has; otherwise resolves at once. */
export type Waker = (browserId: string) => Promise<unknown>;

/** The browsers that have signed on: what they report, and the way to reach them. */
@Injectable()
export class RelayService {
  private readonly logger = new Logger('Relay');
  private readonly links = new Map<string, Link>();
  private waker?: Waker;

  private readonly online = new BehaviorSubject<ReadonlySet<string>>(new Set());
  private readonly updates = new Subject<Report<ActionUpdate>>();
  private readonly syncs = new Subject<Report<readonly ActionUpdate[]>>();
  private readonly drops = new Subject<string>();
  private readonly presences = new Subject<void>();
  private readonly toolMessages = new Subject<ToolMessage>();

  /** The ids of the browsers that can be given work: at once, and after each change. */
  readonly online$: Observable<ReadonlySet<string>> = this.online.asObservable();
  readonly updates$: Observable<Report<ActionUpdate>> = this.updates.asObservable();
  readonly syncs$: Observable<Report<readonly ActionUpdate[]>> = this.syncs.asObservable();
  /** The id of a browser that was online and whose socket has gone. */
  readonly drops$: Observable<string> = this.drops.asObservable();
  readonly presenceChanged$: Observable<void> = this.presences.asObservable();
  /** Each is from its site's own browser. */
  readonly toolMessages$: Observable<ToolMessage> = this.toolMessages.asObservable();

  constructor(
    private readonly catalog: Catalog,
    private readonly sites: SitesService,
    private readonly clock: Clock,
  ) {
    catalog.changed$.subscribe(() => this.links.forEach((link, browserId) => this.refresh(link, browserId)));
  }

  isOnline(browserId: string): boolean {
    const link = this.links.get(browserId);
    return link !== undefined && link.synced && link.isOpen;
  }

  presenceOf({ id, browserId, origins }: Site): SitePresence | null {
    const presence = this.links.get(browserId ?? '')?.presence.find((site) => site.id === id);
    return presence ? { ...presence, origins: presence.origins.filter((origin) => origins.includes(origin)) } : null;
  }

  /** A call to an offline browser first waits for `waker`. */
  wakeWith(waker: Waker): void {
    this.waker = waker;
  }

  /** Emits once: as soon as the browser is online, or when it is no use waiting longer. */
  awaitSignOn(browserId: string): Observable<unknown> {
    if (this.isOnline(browserId)) return of(undefined);
    return race(this.cameOnline(browserId), this.clock.after(SIGN_ON_WAIT_MS));
  }

  /** As `awaitSignOn`, but wakes the browser first. */
  wake(browserId: string): Observable<unknown> {
    if (!this.waker || this.isOnline(browserId)) return this.awaitSignOn(browserId);
    const woken = this.waker(browserId).catch((error: unknown) => this.logger.error(error));
    return race(this.cameOnline(browserId), from(woken), this.clock.after(WAKE_MS)).pipe(
      switchMap(() => this.awaitSignOn(browserId)),
    );
  }

  /** Nothing is queued: a browser that is away never gets the message. */
  send<Event extends GatewayMessage['event']>(browserId: string, event: Event, data: GatewayData<Event>): void {
    this.links.get(browserId)?.send(event, data);
  }

  admit(link: Link, browserId: string): void {
    const older = this.links.get(browserId);
    if (older) this.drop(older);
    link.browserId = browserId;
    this.links.set(browserId, link);
    this.refresh(link, browserId);
  }

  drop(link: Link): void {
    link.close();
    const { browserId } = link;
    if (!browserId || this.links.get(browserId) !== link) return;
    this.links.delete(browserId);
    if (link.synced) this.drops.next(browserId);
    this.announceOnline();
  }

  receiveSync(browserId: string, actions: readonly ActionUpdate[]): void {
    // Before the browser counts as online, so that a repeated call finds the action that it repeats.
    this.syncs.next({ browserId, content: actions });
    const link = this.links.get(browserId);
    if (link) link.synced = true;
    this.announceOnline();
  }

  async receivePresence(browserId: string, sites: readonly SitePresence[]): Promise<void> {
    const link = this.links.get(browserId);
    if (link) link.presence = sites;
    await this.sites.followPresence(browserId, sites);
    this.presences.next();
  }

  receiveUpdate(browserId: string, update: ActionUpdate): void {
    this.updates.next({ browserId, content: update });
  }

  receiveToolMessage(browserId: string, message: ToolMessage): void {
    if (this.catalog.sites.get(message.data.siteId)?.browserId === browserId) this.toolMessages.next(message);
  }

  private cameOnline(browserId: string): Observable<void> {
    return this.online$.pipe(
      filter(() => this.isOnline(browserId)),
      take(1),
      map(() => undefined),
    );
  }

  private announceOnline(): void {
    this.online.next(new Set([...this.links.keys()].filter((browserId) => this.isOnline(browserId))));
  }

  private refresh(link: Link, browserId: string): void {
    if (!this.catalog.browsers.has(browserId)) {
      link.send('unpaired', {});
      return this.drop(link);
    }
    const sites = this.offer(browserId);
    const offered = JSON.stringify(sites);
    if (offered !== link.offered) link.send('sites', { sites });
    link.offered = offered;
  }

  private offer(browserId: string): OfferedSite[] {
    const connections = [...this.catalog.connections.values()];
    return [...this.catalog.sites.values()]
      .filter((site) => (site.browserId ?? browserId) === browserId)
      .map(({ id, name, url, origins }) => ({
        id,
        name,
        url,
        origins: [...origins],
        connections: connections
          .filter(({ siteIds }) => siteIds.includes(id))
          .map((connection) => ({ id: connection.id, name: connection.name })),
      }));
  }
}
