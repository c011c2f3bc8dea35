import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Refusal, SiteTool, SiteView } from '@sitebridge/protocol';
import type { Kysely } from 'kysely';
import { Subject, type Observable } from 'rxjs';
import { digest } from '../runtime/secrets';
import { NO_SUCH_SITE } from '../sites/no-such-site';
import { Catalog, type Site } from './catalog';
import { Database } from './database';
import type { Tables } from './tables';

export interface StoredTool {
  /** Finding the same thing again gives the same key, whatever the tool has been renamed to. */
  readonly key: string;
  readonly tool: SiteTool;
  readonly hash: string;
  readonly edited: boolean;
  readonly pinned: boolean;
}

export interface ListedTool extends StoredTool {
  /** As its browser last reported. */
  readonly enabled: boolean;
}

export interface Note {
  /** What it is about, such as a specification's address. A new finding replaces the notes of its topic. */
  readonly topic: string;
  readonly text: string;
}

/** All that is kept of one site's tools. */
export interface ToolSet {
  readonly tools: Map<string, StoredTool>;
  notes: readonly Note[];
  /** The keys of the tools that the person has removed since learning last began. */
  removed: readonly string[];
}

function emptySet(): ToolSet {
  return { tools: new Map(), notes: [], removed: [] };
}

async function write(tables: Kysely<Tables>, siteId: string, before: ToolSet, after: ToolSet): Promise<void> {
  for (const key of before.tools.keys()) {
    if (!after.tools.has(key))
      await tables.deleteFrom('siteTools').where('siteId', '=', siteId).where('key', '=', key).execute();
  }
  for (const stored of after.tools.values()) {
    const { key, tool, hash, edited, pinned } = stored;
    if (before.tools.get(key) === stored) continue;
    await tables
      .replaceInto('siteTools')
      .values({ siteId, key, hash, content: JSON.stringify(tool), edited: edited ? 1 : 0, pinned: pinned ? 1 : 0 })
      .execute();
  }
  const [notes, removed] = [JSON.stringify(after.notes), JSON.stringify(after.removed)];
  await tables.replaceInto('discoveries').values({ siteId, notes, removed }).execute();
}

function isSame(a: ToolSet, b: ToolSet): boolean {
  return (
    a.tools.size === b.tools.size &&
    [...a.tools].every(([key, tool]) => b.tools.get(key) === tool) &&
    JSON.stringify([a.notes, a.removed]) === JSON.stringify([b.notes, b.removed])
  );
}

/** Each site's tools. As with the catalog, the database is the truth, and this copy keeps it off the call path. */
@Injectable()
export class ToolStore implements OnModuleInit {
  private readonly sets = new Map<string, ToolSet>();
  /** Every overview asks for these, and they change only with the set or the catalog. */
  private readonly tallies = new Map<string, SiteView['siteTools']>();
  private readonly changed = new Subject<string>();
  /** The id of a site whose tools or notes have just changed. */
  readonly changed$: Observable<string> = this.changed.asObservable();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly catalog: Catalog,
  ) {
    catalog.changed$.subscribe(() => {
      this.tallies.clear();
      for (const siteId of this.sets.keys()) if (!catalog.sites.has(siteId)) this.sets.delete(siteId);
    });
  }

  async onModuleInit(): Promise<void> {
    for (const { siteId, notes, removed } of await this.database.selectFrom('discoveries').selectAll().execute())
      this.sets.set(siteId, {
        tools: new Map(),
        notes: JSON.parse(notes) as Note[],
        removed: JSON.parse(removed) as string[],
      });
    for (const row of await this.database.selectFrom('siteTools').selectAll().execute()) {
      const { siteId, key, hash, content, edited, pinned } = row;
      const tool = JSON.parse(content) as SiteTool;
      this.sets.get(siteId)?.tools.set(key, { key, tool, hash, edited: edited === 1, pinned: pinned === 1 });
    }
  }

  /** By name. */
  toolsOf(siteId: string): ListedTool[] {
    const enabled = new Set(this.catalog.sites.get(siteId)?.enabledTools);
    return [...(this.sets.get(siteId)?.tools.values() ?? [])]
      .map((stored) => ({ ...stored, enabled: enabled.has(stored.hash) }))
      .sort((a, b) => (a.tool.name < b.tool.name ? -1 : 1));
  }

  find(siteId: string, name: string): ListedTool | undefined {
    const stored = [...(this.sets.get(siteId)?.tools.values() ?? [])].find(({ tool }) => tool.name === name);
    return (
      stored && { ...stored, enabled: this.catalog.sites.get(siteId)?.enabledTools.includes(stored.hash) ?? false }
    );
  }

  notesOf(siteId: string): string[] {
    return [...new Set(this.sets.get(siteId)?.notes.map(({ text }) => text))];
  }

  tallyOf(siteId: string): SiteView['siteTools'] {
    const known = this.tallies.get(siteId);
    if (known) return known;
    const tools = this.toolsOf(siteId);
    const states = tools.map(({ hash, edited, pinned, enabled }) => [hash, edited, pinned, enabled]);
    const revision = digest(JSON.stringify([states, this.notesOf(siteId)])).slice(0, 16);
    const tally = { count: tools.length, enabled: tools.filter(({ enabled }) => enabled).length, revision };
    this.tallies.set(siteId, tally);
    return tally;
  }

  /** Runs edits one at a time. Each changes a copy of the site's set, which counts only once it is saved. */
  revise<Result>(
    siteId: string,
    edit: (set: ToolSet, site: Site) => Result | Promise<Result>,
  ): Promise<Result | Refusal> {
    const done = this.queue.then(async () => {
      const site = this.catalog.sites.get(siteId);
      if (!site) return NO_SUCH_SITE;
      const before = this.sets.get(siteId) ?? emptySet();
      const after = { ...before, tools: new Map(before.tools) };
      const result = await edit(after, site);
      if (!this.catalog.sites.has(siteId)) return NO_SUCH_SITE;
      if (isSame(before, after)) return result;
      await this.database.transaction().execute((tables) => write(tables, siteId, before, after));
      this.sets.set(siteId, after);
      this.tallies.delete(siteId);
      this.changed.next(siteId);
      return result;
    });
    this.queue = done.catch(() => undefined);
    return done;
  }
}
