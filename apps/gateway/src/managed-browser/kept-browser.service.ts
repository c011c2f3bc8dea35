import { Injectable, Logger, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { isRefusal, refuse, type ManagedBrowserView, type Refusal } from '@sitebridge/protocol';
import { filter, map, pairwise, startWith } from 'rxjs';
import { ActionBook } from '../approvals/action-book';
import { DataFolder, PrivateFile } from '../data-folder/data-folder';
import { PairingService } from '../pairing/pairing.service';
import { RelayService } from '../relay/relay.service';
import { Clock } from '../runtime/clock';
import { SitesService } from '../sites/sites.service';
import { Catalog } from '../storage/catalog';
import type { ChromeProcess } from './chrome-process';
import { chromeFailure, ChromeStarter } from './chrome-starter';
import { currentDisplay, type Display } from './display';
import { showPanel } from './extension-driver';
import { dropStaleWorker } from './stale-worker';

const RESTARTS = 3;
const RESTART_SPAN_MS = 5 * 60_000;
const CLOSING = refuse('gateway_offline', 'The gateway is stopping. Start it again.');
const ELSEWHERE = refuse(
  'access_denied',
  "The site lives in another browser. Take it back in that browser's panel first.",
);

interface Kept {
  readonly browserId: string;
  /** An AI app that starts the gateway passes on little of the environment, so the last display is remembered. */
  readonly display?: Display;
}

/** The managed Chrome whose profile, with the person's logins, stays in the data folder. Nothing here allows it a site. */
@Injectable()
export class KeptBrowserService implements OnModuleInit, OnModuleDestroy {
  private readonly logger = new Logger('ManagedBrowser');
  private readonly file: PrivateFile<Kept>;
  private chrome?: ChromeProcess;
  private turn: Promise<unknown> = Promise.resolve();
  private crashes: number[] = [];
  private isClosing = false;

  constructor(
    private readonly starter: ChromeStarter,
    private readonly folder: DataFolder,
    private readonly catalog: Catalog,
    private readonly sites: SitesService,
    private readonly pairing: PairingService,
    private readonly relay: RelayService,
    private readonly book: ActionBook,
    private readonly clock: Clock,
  ) {
    this.file = new PrivateFile(folder.file('managed-browser.json'));
  }

  onModuleInit(): void {
    this.relay.wakeWith(async (browserId) => this.isKept(browserId) && this.unasked(() => this.bringUp(false)));
    this.book.cardsChanged$
      .pipe(
        map(() => this.book.where(({ hasCard, browserId }) => hasCard && this.isKept(browserId)).length),
        startWith(0),
        pairwise(),
        filter(([before, now]) => now > before),
      )
      .subscribe(() => void this.unasked(() => this.show(false)));
  }

  async onModuleDestroy(): Promise<void> {
    this.isClosing = true;
    // The first cuts short whatever is under way; the second ends a Chrome that was just starting.
    await this.chrome?.close();
    await this.turn;
    await this.chrome?.close();
  }

  open(siteId: string): Promise<ManagedBrowserView | Refusal> {
    return this.inTurn(async () => {
      const site = this.sites.get(siteId);
      if (isRefusal(site)) return site;
      if (site.browserId && !this.isKept(site.browserId)) return ELSEWHERE;
      const browser = await this.bringUp(true);
      if (isRefusal(browser)) return browser;
      const assigned = await this.sites.assign(siteId, browser.browserId);
      return isRefusal(assigned) ? assigned : browser;
    });
  }

  private isKept(browserId: string): boolean {
    return Boolean(this.catalog.browsers.get(browserId)?.managed) && this.file.read()?.browserId === browserId;
  }

  /** One at a time, so that racing calls start one Chrome. */
  private inTurn<Result>(work: () => Promise<Result | Refusal>): Promise<Result | Refusal> {
    const done = this.turn.then(() => (this.isClosing ? CLOSING : work())).catch(chromeFailure);
    this.turn = done;
    return done;
  }

  private async unasked(work: () => Promise<unknown>): Promise<void> {
    const outcome = await this.inTurn(work);
    if (isRefusal(outcome) && !this.isClosing) this.logger.error(outcome.message);
  }

  private async bringUp(focus: boolean): Promise<ManagedBrowserView | Refusal> {
    const before = this.file.read();
    const display = currentDisplay() ?? before?.display;
    const chrome = this.chrome ?? (await this.start(display));
    if (isRefusal(chrome)) return chrome;
    const browserId = await this.starter.pair(chrome);
    this.file.write({ browserId, display });
    if (before && before.browserId !== browserId) await this.takeOver(before.browserId, browserId);
    await this.show(focus);
    return { browserId, visible: display !== undefined };
  }

  private async start(display?: Display): Promise<ChromeProcess | Refusal> {
    const profile = this.folder.file('chrome-profile');
    dropStaleWorker(profile);
    const chrome = await this.starter.start({ profile, display });
    if (isRefusal(chrome)) return chrome;
    void chrome.ended.then((how) => {
      this.chrome = undefined;
      if (how === 'crashed') this.restart();
    });
    return (this.chrome = chrome);
  }

  /** Past the bound it stays down until a call or the person asks for it. */
  private restart(): void {
    const now = this.clock.now();
    this.crashes = [...this.crashes.filter((at) => at > now - RESTART_SPAN_MS), now];
    if (this.crashes.length <= RESTARTS) void this.unasked(() => this.bringUp(false));
  }

  /** A profile that had to pair anew keeps its sites, though the person has to allow them again. */
  private async takeOver(oldId: string, newId: string): Promise<void> {
    const held = [...this.catalog.sites.values()].filter(({ browserId }) => browserId === oldId);
    await this.pairing.removeBrowser(oldId);
    for (const { id } of held) await this.sites.assign(id, newId);
  }

  private async show(focus: boolean): Promise<void> {
    if (this.chrome && this.file.read()?.display) await showPanel(this.chrome.pipe, focus);
  }
}
