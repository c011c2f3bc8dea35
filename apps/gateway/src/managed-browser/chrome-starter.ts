import { Injectable } from '@nestjs/common';
import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import { firstValueFrom } from 'rxjs';
import { PairingService } from '../pairing/pairing.service';
import { RelayService } from '../relay/relay.service';
import { GatewayRuntime } from '../runtime/gateway-runtime';
import { Catalog } from '../storage/catalog';
import { ChromeProcess, type ChromeOptions } from './chrome-process';
import { ensureLoaded, ensurePaired } from './extension-driver';
import { findChrome } from './find-chrome';

/** Chrome is another program, so whatever goes wrong in it is a refusal and not a bug of the gateway. */
export function chromeFailure(error: unknown, lastWords = ''): Refusal {
  const cause = `${(error as Error).message}. ${lastWords}`.trim();
  return refuse(
    'browser_offline',
    `The managed Chrome could not be set up. ${cause} Update Chrome, or name another one in CHROME_PATH.`,
  );
}

/** The steps that a kept profile and a throwaway one share. */
@Injectable()
export class ChromeStarter {
  constructor(
    private readonly pairing: PairingService,
    private readonly relay: RelayService,
    private readonly catalog: Catalog,
    private readonly runtime: GatewayRuntime,
  ) {}

  async start(options: Omit<ChromeOptions, 'program'>): Promise<ChromeProcess | Refusal> {
    const program = findChrome();
    if (isRefusal(program)) return program;
    const chrome = new ChromeProcess({ ...options, program });
    try {
      await ensureLoaded(chrome.pipe);
      return chrome;
    } catch (error) {
      await chrome.close();
      return chromeFailure(error, chrome.lastWords);
    }
  }

  /** Gives the browser's id. */
  async pair({ pipe }: ChromeProcess): Promise<string> {
    const { url } = this.runtime;
    const id = await ensurePaired(
      pipe,
      url,
      ({ address, browserId }) => address === url && this.catalog.browsers.has(browserId),
      () => this.pairing.issueManagedCode(),
    );
    await firstValueFrom(this.relay.awaitSignOn(id));
    return id;
  }
}
