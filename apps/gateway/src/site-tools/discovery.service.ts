import { Injectable } from '@nestjs/common';
import { isRefusal, refuse, type BrowserData, type ImportReport, type Refusal } from '@sitebridge/protocol';
import { SitesService } from '../sites/sites.service';
import { ToolStore } from '../storage/tool-store';
import { mergeFound, mergeImported, replaceNotes, shortened } from './merge';
import { textOfFile, toolsIn } from './tools-file';

/** The ways in which a site gains tools. */
@Injectable()
export class DiscoveryService {
  constructor(
    private readonly sites: SitesService,
    private readonly store: ToolStore,
  ) {}

  /** A new run of learning may find again what the person removed during the last. */
  begin(siteId: string): Promise<unknown> {
    return this.store.revise(siteId, (set) => void (set.removed = []));
  }

  learned({ siteId, ...found }: BrowserData<'learned'>): Promise<unknown> {
    return this.store.revise(siteId, async (set, site) =>
      replaceNotes(set, 'learned', (await mergeFound(set, site, found)).skipped),
    );
  }

  described({ siteId, url }: BrowserData<'described'>): Promise<unknown> {
    return this.store.revise(siteId, (set) => replaceNotes(set, url, [`The description at ${url} was not read.`]));
  }

  async import(siteId: string, bytes: Uint8Array): Promise<ImportReport | Refusal> {
    const known = this.sites.get(siteId);
    if (isRefusal(known)) return known;
    const tools = toolsIn(textOfFile(bytes), known) ?? refuse('invalid_input', 'That is not a file of tools.');
    if (isRefusal(tools)) return tools;
    const merged = await this.store.revise(siteId, (set, site) => mergeImported(set, site, tools));
    return isRefusal(merged) ? merged : { ...merged, skipped: shortened(merged.skipped), waiting: false };
  }
}
