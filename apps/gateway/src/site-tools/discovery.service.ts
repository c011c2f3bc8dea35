import { Injectable, Logger } from '@nestjs/common';
import { isRefusal, LIMITS, refuse, type BrowserData, type ImportReport, type Refusal } from '@sitebridge/protocol';
import { INTERNAL_ERROR } from '../http/refusal.filter';
import { SitesService } from '../sites/sites.service';
import type { Site } from '../storage/catalog';
import { ToolStore } from '../storage/tool-store';
import { DashboardPlans } from './dashboard-plans';
import type { Description, Reading } from './description';
import { FILE_TOO_LARGE, textOfFile } from './file-text';
import { credentialsOf, loginFault } from './login-trial';
import { mergeFound, mergeImported, replaceNotes, shortened, type Merged } from './merge';
import { SpecReader } from './spec-reader';
import { toolsIn } from './tools-file';

const LEARNED = 'learned ';
const FILE = 'file';
const EMPTY = refuse(
  'invalid_input',
  'The file is empty. Give an exported file of tools, or an OpenAPI or Swagger file.',
);
const NO_REQUEST = refuse('invalid_input', 'It came without its request. Check that the extension is up to date.');
const WAITING: ImportReport = { imported: [], skipped: [], waiting: true };

function reportOf(merged: Merged | Refusal): ImportReport | Refusal {
  return isRefusal(merged) ? merged : { ...merged, skipped: shortened(merged.skipped), waiting: false };
}

/** The ways in which a site gains tools. */
@Injectable()
export class DiscoveryService {
  private readonly logger = new Logger('SiteTools');

  constructor(
    private readonly sites: SitesService,
    private readonly store: ToolStore,
    private readonly reader: SpecReader,
    private readonly plans: DashboardPlans,
  ) {}

  /** A new run of learning may find again what the person removed during the last. */
  begin(siteId: string): Promise<unknown> {
    return this.store.revise(siteId, (set) => {
      set.removed = [];
      set.notes = set.notes.filter(({ topic }) => !topic.startsWith(LEARNED));
    });
  }

  learned({ siteId, ...found }: BrowserData<'learned'>): Promise<unknown> {
    return this.store.revise(siteId, async (set, site) => {
      const { skipped } = await mergeFound(set, site, found);
      // Sources report in turn, and again as they see more: a note replaces only itself with other counts.
      for (const note of shortened(skipped)) replaceNotes(set, LEARNED + note.replace(/\b\d+\b/g, ''), [note]);
    });
  }

  async described({ siteId, kind, url, text, request, origin }: BrowserData<'described'>): Promise<void> {
    const site = this.sites.get(siteId);
    if (isRefusal(site)) return;
    const description = kind === 'openapi' ? this.openApi(site, text, url) : request && { kind, text, request, origin };
    const reading =
      text.length > LIMITS.answerBytes
        ? FILE_TOO_LARGE
        : description
          ? await this.reader.read(description)
          : NO_REQUEST;
    if (isRefusal(reading))
      await this.note(siteId, url, [`The description at ${url} gave no tools. ${reading.message}`]);
    else await this.offer(siteId, url, reading);
  }

  async import(siteId: string, bytes: Uint8Array): Promise<ImportReport | Refusal> {
    const known = this.sites.get(siteId);
    if (isRefusal(known)) return known;
    const text = textOfFile(bytes);
    const tools = text.trim() ? toolsIn(text, known) : EMPTY;
    if (isRefusal(tools)) return tools;
    if (tools) return reportOf(await this.store.revise(siteId, (set, site) => mergeImported(set, site, tools)));
    const reading = await this.reader.read(this.openApi(known, text));
    if (isRefusal(reading)) return reading;
    return new Promise((resolve) => {
      this.offer(siteId, FILE, reading, () => resolve(WAITING)).then(
        (merged) => resolve(reportOf(merged)),
        (error: unknown) => (this.logger.error(error), resolve(INTERNAL_ERROR)),
      );
    });
  }

  private openApi({ id, origins }: Site, text: string, url?: string): Description {
    const tools = this.store.toolsOf(id).map(({ tool }) => tool);
    return { kind: 'openapi', text, url, origins, credentials: credentialsOf(tools) };
  }

  /** Offers the drafts only if their API takes the browser's login. */
  private async offer(siteId: string, topic: string, reading: Reading, onCard?: () => void): Promise<Merged | Refusal> {
    const { drafts, skipped, trials = [] } = reading;
    const fault =
      drafts.length && trials.length
        ? loginFault(await this.plans.probe(siteId, [...trials], onCard), reading)
        : undefined;
    if (fault) {
      await this.note(siteId, topic, [fault.message, ...skipped]);
      return fault;
    }
    return this.store.revise(siteId, async (set, site) => {
      // The person has asked for this file, whatever they removed before.
      const merged = await mergeFound({ ...set, removed: topic === FILE ? [] : set.removed }, site, reading);
      replaceNotes(set, topic, merged.skipped);
      return merged;
    });
  }

  private note(siteId: string, topic: string, lines: readonly string[]): Promise<unknown> {
    return this.store.revise(siteId, (set) => replaceNotes(set, topic, lines));
  }
}
