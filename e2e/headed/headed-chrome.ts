import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { ChromePage, waitFor } from '../../apps/gateway/src/managed-browser/chrome-page';
import { DevToolsPipe } from '../../apps/gateway/src/managed-browser/devtools-pipe';
import { CHROME_ARGS, CHROME_PATH, type ExtensionBuild } from '../support/chrome';
import { ROOT, type Gateway } from '../support/gateway';

/**
 * Chromium in a real window. Playwright makes every tab that it touches behave as if it were in front, so this drives only
 * the extension's panel, in a page with no tab.
 */
export class HeadedChrome {
  /** Also the way to arrange tabs and windows as a person would. */
  panel!: ChromePage;
  #process!: ChildProcess;
  #pipe!: DevToolsPipe;
  #extensionId = '';

  async start(display: string, profile: string, build: ExtensionBuild): Promise<void> {
    const flags = [
      ...CHROME_ARGS,
      `--user-data-dir=${profile}`,
      '--remote-debugging-pipe',
      '--enable-unsafe-extension-debugging',
      '--ozone-platform=x11',
      '--no-first-run',
      '--no-sandbox',
      '--password-store=basic',
    ];
    this.#process = spawn(CHROME_PATH!, [...flags, 'about:blank'], {
      env: { ...process.env, DISPLAY: display },
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
    });
    this.#pipe = new DevToolsPipe(this.#process.stdio[3] as Writable, this.#process.stdio[4] as Readable);
    const path = join(ROOT, 'dist', build);
    ({ id: this.#extensionId } = await this.#pipe.send<{ id: string }>('Extensions.loadUnpacked', { path }));
  }

  withPanel(work: () => Promise<void>): Promise<void> {
    return ChromePage.hidden(this.#pipe, `chrome-extension://${this.#extensionId}/panel.html`, async (panel) => {
      this.panel = panel;
      await waitFor('start the extension', () =>
        panel.run(async () => (await chrome.sidePanel.getPanelBehavior()).openPanelOnActionClick),
      );
      await work();
    });
  }

  async stop(): Promise<void> {
    if (this.#process.exitCode !== null || this.#process.signalCode !== null) return;
    const ended = once(this.#process, 'exit');
    // It may end before it answers.
    this.#pipe.send('Browser.close').catch(() => undefined);
    await ended;
  }

  async pair(gateway: Gateway): Promise<void> {
    const { code } = await gateway.api('POST', '/pairing-codes');
    await this.command({ command: 'pair', address: gateway.url, code });
  }

  /** Does what "Allow & open" does, on Autopilot. */
  async allow({ id, url, origins }: { id: string; url: string; origins: string[] }): Promise<void> {
    const pattern = `${origins[0]}/*`;
    await ChromePage.hidden(this.#pipe, 'chrome://extensions', (page) =>
      page.run(
        (extension, host) => (chrome as any).developerPrivate.addHostPermission(extension, host),
        this.#extensionId,
        pattern,
      ),
    );
    await this.panel.run((host) => chrome.permissions.request({ origins: [host] }), pattern);
    await waitFor('be offered the site', async () =>
      JSON.stringify(await this.panel.run(() => chrome.storage.local.get('offeredSites'))).includes(id),
    );
    await this.command({ command: 'allow', siteId: id, mode: 'autopilot', url, origins });
  }

  async command(message: object): Promise<void> {
    const refusal = await this.panel.run((sent) => chrome.runtime.sendMessage(sent), message);
    if (refusal) throw new Error(refusal.message);
  }
}
