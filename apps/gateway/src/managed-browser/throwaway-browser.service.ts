import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { isRefusal, type Refusal } from '@sitebridge/protocol';
import { DataFolder, PrivateFile } from '../data-folder/data-folder';
import { SitesService } from '../sites/sites.service';
import type { ChromeProcess } from './chrome-process';
import { chromeFailure, ChromeStarter } from './chrome-starter';
import { currentDisplay } from './display';
import { allowUnasked, showPanel } from './extension-driver';
import type { ThrowawayBrowser, ThrowawayBrowsers } from './throwaway-browser';

@Injectable()
export class ThrowawayBrowserService implements ThrowawayBrowsers, OnModuleDestroy {
  private readonly runs: { starting: Promise<ChromeProcess | Refusal>; deleted: Promise<void> }[] = [];

  constructor(
    private readonly starter: ChromeStarter,
    private readonly folder: DataFolder,
    private readonly sites: SitesService,
  ) {}

  async open(siteId: string): Promise<ThrowawayBrowser | Refusal> {
    const site = this.sites.get(siteId);
    if (isRefusal(site)) return site;
    const display = currentDisplay();
    const profile = mkdtempSync(this.folder.file('throwaway-'));
    // Chrome's offer to save the password would cover the first card.
    new PrivateFile(join(profile, 'Default', 'Preferences')).write({ credentials_enable_service: false });
    const starting = this.starter.start({ profile, display, throwaway: true });
    const deleted = starting
      .then((chrome) => (isRefusal(chrome) ? undefined : chrome.ended))
      // Chrome's helpers go on writing for a moment after it has ended.
      .then(() => rm(profile, { recursive: true, force: true, maxRetries: 10 }));
    this.runs.push({ starting, deleted });

    const chrome = await starting;
    if (isRefusal(chrome)) return chrome;
    try {
      const browserId = await this.starter.pair(chrome);
      await this.sites.assign(siteId, browserId);
      await allowUnasked(chrome.pipe, site);
      if (display) await showPanel(chrome.pipe, true);
      return { browserId, pipe: chrome.pipe, ended: chrome.ended };
    } catch (error) {
      await chrome.close();
      return chromeFailure(error);
    }
  }

  async onModuleDestroy(): Promise<void> {
    for (const { starting, deleted } of this.runs) {
      const chrome = await starting;
      if (!isRefusal(chrome)) await chrome.close();
      await deleted;
    }
  }
}
