import { join } from 'node:path';
import { chromium, expect, type BrowserContext, type CDPSession, type Page } from '@playwright/test';
import { Launcher } from 'chrome-launcher';
import { ROOT, type Gateway } from './gateway';

// Playwright lists the side panel among a context's pages only with this.
process.env['PW_CHROMIUM_ATTACH_TO_OTHER'] = '1';

export const CHROME_PATH = process.env['CHROME_PATH'] ?? Launcher.getFirstInstallation();
/** Gives any number of test sites, and keeps pages off the network. */
export const CHROME_ARGS = [
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--window-size=1400,900',
];

export type ExtensionBuild = 'extension' | 'extension-minimal';

/** Real Chromium with the built extension loaded and its real side panel open. */
export class Chrome {
  context!: BrowserContext;
  panel!: Page;
  extensionId = '';
  #cdp!: CDPSession;

  constructor(
    private readonly profile: string,
    private readonly build: ExtensionBuild = 'extension',
  ) {}

  async start() {
    this.context = await chromium.launchPersistentContext(this.profile, {
      executablePath: CHROME_PATH,
      viewport: null,
      ignoreDefaultArgs: ['--disable-extensions'],
      args: [...CHROME_ARGS, '--enable-unsafe-extension-debugging'],
    });
    // With no listener, Playwright would dismiss every dialog.
    this.context.on('dialog', () => undefined);
    this.#cdp = await this.context.browser()!.newBrowserCDPSession();
    ({ id: this.extensionId } = await this.#cdp.send('Extensions.loadUnpacked', {
      path: join(ROOT, 'dist', this.build),
    }));
    await this.#openPanel();
  }

  async stop() {
    await this.context.close();
  }

  async worker() {
    const ours = (worker: { url(): string }) => worker.url().includes(this.extensionId);
    return this.context.serviceWorkers().find(ours) ?? this.context.waitForEvent('serviceworker', ours);
  }

  /** Stops the worker as Chrome does when it idles or runs short of memory. */
  async stopWorker() {
    const cdp = await this.context.newCDPSession(this.context.pages().at(-1)!);
    await cdp.send('ServiceWorker.enable');
    await cdp.send('ServiceWorker.stopAllWorkers');
    await cdp.detach();
  }

  /** Stands for the person's "Allow" on Chrome's own prompt, which no test can reach. The panel must still ask. */
  async acceptAccessPrompt(origins: readonly string[]) {
    const page = await this.context.newPage();
    await page.goto('chrome://extensions');
    for (const origin of origins) {
      await page.evaluate(
        ([id, pattern]) => (globalThis as any).chrome.developerPrivate.addHostPermission(id, pattern),
        [this.extensionId, `${origin}/*`],
      );
    }
    await page.close();
  }

  async pair(gateway: Gateway) {
    const { code } = await gateway.api('POST', '/pairing-codes');
    await this.panel.getByLabel('Gateway address').fill(gateway.url);
    await this.panel.getByLabel('Pairing code').fill(code);
    await this.panel.getByRole('button', { name: 'Pair Chrome' }).click();
    await expect(this.panel.getByRole('button', { name: 'Unpair' })).toBeVisible();
  }

  /** A site's part of the panel. */
  entry(name: string) {
    return this.panel
      .getByRole('region', { name, exact: true })
      .or(this.panel.getByRole('article', { name, exact: true }));
  }

  /** Presses "Allow & open", and gives the tab that opens. */
  async allow({ name, origins }: { name: string; origins: readonly string[] }, mode?: string) {
    await this.acceptAccessPrompt(origins);
    if (mode) await this.entry(name).getByRole('radio', { name: mode }).check();
    const opened = this.context.waitForEvent('page');
    await this.entry(name).getByRole('button', { name: 'Allow & open' }).click();
    const tab = await opened;
    await tab.waitForLoadState();
    return tab;
  }

  /** Sets one of a site's switches. The gateway hears of it a moment later. */
  async flip(siteName: string, label: string, on = true) {
    const control = this.entry(siteName).getByRole('switch', { name: label, exact: true });
    // Not setChecked, which looks for the new state before Angular has drawn it.
    if ((await control.isChecked()) !== on) await control.click();
    await expect(control).toBeChecked({ checked: on });
  }

  /** Unfolds a site's list of tools, and gives it. */
  async siteTools(siteName: string) {
    const summary = this.entry(siteName).locator('summary', { hasText: /^\s*Site tools/ });
    const list = summary.locator('..');
    if ((await list.getAttribute('open')) === null) await summary.click();
    return list;
  }

  /** Sets the switch of each of these site tools, waiting for it to be offered. */
  async enableTools(siteName: string, names: readonly string[], on = true) {
    const search = (await this.siteTools(siteName)).getByLabel('Find a tool');
    for (const name of names) {
      await search.fill(name);
      await this.flip(siteName, name, on);
    }
    await search.clear();
  }

  async #openPanel() {
    const worker = await this.worker();
    const behaviour = () => worker.evaluate(() => (globalThis as any).chrome?.sidePanel?.getPanelBehavior());
    await expect.poll(behaviour).toEqual({ openPanelOnActionClick: true });
    const { targetInfos } = await this.#cdp.send('Target.getTargets', { filter: [{ type: 'tab' }] });
    const opened = this.context.waitForEvent('page');
    await this.#cdp.send('Extensions.triggerAction', { id: this.extensionId, targetId: targetInfos[0]!.targetId });
    this.panel = await opened;
    await this.panel.waitForURL(/panel\.html/);
  }
}
