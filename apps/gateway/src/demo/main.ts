import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LIMITS, type SiteView } from '@sitebridge/protocol';
import { createContext, type Context, type GlobalOptions } from '../cli/context';
import { sitePath } from '../cli/dashboard-api';
import { stopSignal } from '../cli/foreground';
import { siteSummary } from '../cli/site-commands';
import { orFail } from '../cli/terminal';
import type { RunningGateway } from '../main';
import { ChromePage } from '../managed-browser/chrome-page';
import { currentDisplay } from '../managed-browser/display';
import {
  THROWAWAY_BROWSERS,
  type ThrowawayBrowser,
  type ThrowawayBrowsers,
} from '../managed-browser/throwaway-browser';
import { loadGateway } from '../runtime/load-gateway';
import { SITE_NAME } from './practice-pages';
import { PracticeSite } from './practice-site';
import { ScriptedApp } from './scripted-app';
import { signInUnattended, tourUnattended, tourWithPerson } from './tour';

export type DemoOptions = GlobalOptions & { readonly port?: number };

/** One run of the demo. Whatever it sets up it also takes down, last first, however it ends. */
class Demo {
  private readonly undo: (() => unknown)[] = [];
  private readonly attended = currentDisplay() !== undefined;
  private readonly interrupted = stopSignal();
  private readonly shop = new PracticeSite();
  private readonly context: Context;

  constructor(private readonly options: DemoOptions) {
    const dataDir = options.dataDir ?? mkdtempSync(join(tmpdir(), 'sitebridge-demo-'));
    if (!options.dataDir) this.undo.push(() => rmSync(dataDir, { recursive: true, force: true }));
    this.context = createContext({ ...options, dataDir });
  }

  async run(): Promise<void> {
    try {
      this.context.terminal.say('Starting a practice shop, the gateway and Chrome.');
      const gateway = await this.startGateway();
      const site = await this.addSite();
      const browser = await this.startChrome(gateway, site);
      await Promise.race([this.play(gateway, site, browser), this.interrupted, gateway.closed, browser.ended]);
    } finally {
      for (const step of this.undo.reverse()) await step();
    }
  }

  private async startGateway(): Promise<RunningGateway> {
    const { folder } = this.context;
    const { startGateway } = await loadGateway();
    const gateway = orFail(
      await startGateway({
        dataDir: folder.path,
        // A folder that is in use keeps its port, since its browsers are paired with an address.
        port: this.options.port ?? folder.lastStart.read()?.port ?? 0,
        approvalWaitSeconds: this.attended ? LIMITS.defaultApprovalWaitSeconds : 0,
      }),
    );
    this.undo.push(() => gateway.close());
    return gateway;
  }

  private async addSite(): Promise<SiteView> {
    const { api } = this.context;
    await this.shop.listen();
    this.undo.push(() => this.shop.close());
    const site = await api.call<SiteView>('POST', '/api/sites', { url: this.shop.url, name: SITE_NAME });
    this.undo.push(() => api.ifRunning('DELETE', sitePath(site.id)));
    return site;
  }

  private async startChrome({ app }: RunningGateway, site: SiteView): Promise<ThrowawayBrowser> {
    const browser = orFail(await app.get<ThrowawayBrowsers>(THROWAWAY_BROWSERS).open(site.id));
    this.undo.push(() => this.context.api.ifRunning('DELETE', `/api/browsers/${browser.browserId}`));
    return browser;
  }

  private async play({ url, setupLink }: RunningGateway, site: SiteView, { pipe }: ThrowawayBrowser): Promise<void> {
    const { shop, attended } = this;
    const { api, terminal } = this.context;
    const { stdio } = await api.configs({ site: site.id });
    terminal.result({ url, setupLink, site: siteSummary(site), ...stdio }, [
      '',
      `Dashboard: ${setupLink}`,
      'While the demo runs, this configuration gives an AI app the shop:',
      JSON.stringify(stdio, null, 2),
    ]);

    if (attended) terminal.say('', 'Sign in to the shop in Chrome. Its page shows the user name and password.');
    else {
      terminal.say('', 'There is no display, so Chrome runs headless and the demo signs in to its shop itself.');
      await signInUnattended(pipe, shop);
    }
    await shop.signedIn;
    await ChromePage.tab(pipe, `${shop.url}settings`);
    await api.call('POST', sitePath(site.id, '/ready'));

    const app = new ScriptedApp(terminal);
    this.undo.push(() => app.close());
    await app.connect(stdio);
    if (!attended) return tourUnattended({ shop, app, terminal });
    await tourWithPerson({ shop, app, terminal });
    terminal.say('', 'Now try your own AI app on the shop. Press Ctrl+C, or close Chrome, to end the demo.');
    await this.interrupted;
  }
}

export function runDemo(options: DemoOptions): Promise<void> {
  return new Demo(options).run();
}
