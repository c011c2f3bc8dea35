import { Injectable } from '@nestjs/common';
import {
  isRefusal,
  LIMITS,
  refuse,
  type Refusal,
  type SiteToolList,
  type SiteToolView,
  type ToolsFile,
} from '@sitebridge/protocol';
import { summarize } from '@sitebridge/site-tools';
import { SitesService } from '../sites/sites.service';
import type { Site } from '../storage/catalog';
import { ToolStore, type ListedTool, type StoredTool, type ToolSet } from '../storage/tool-store';
import { admitTool } from './admit-tool';
import { isBuiltIn, keepEdited, toolNamed } from './merge';
import { toolsFile } from './tools-file';

export const NO_SUCH_TOOL = refuse('not_found', 'The site has no tool of that name. Look at its list again.');

async function viewOf({ tool, pinned, enabled, edited }: ListedTool): Promise<SiteToolView> {
  return { ...(await summarize(tool, pinned)), enabled, edited, tool };
}

/** What the person can do to a site's tools outside the panel. None of it enables one. */
@Injectable()
export class SiteToolsService {
  constructor(
    private readonly sites: SitesService,
    private readonly store: ToolStore,
  ) {}

  async list(siteId: string): Promise<SiteToolList | Refusal> {
    const site = this.sites.get(siteId);
    if (isRefusal(site)) return site;
    return { notes: this.store.notesOf(siteId), tools: await Promise.all(this.store.toolsOf(siteId).map(viewOf)) };
  }

  export(siteId: string): ToolsFile | Refusal {
    const site = this.sites.get(siteId);
    return isRefusal(site)
      ? site
      : toolsFile(
          site,
          this.store.toolsOf(siteId).map(({ tool }) => tool),
        );
  }

  async edit(siteId: string, name: string, content: unknown): Promise<SiteToolView | Refusal> {
    const saved = await this.change(siteId, name, async (set, earlier, { origins }) => {
      const tool = admitTool(content, origins);
      if (isRefusal(tool)) return tool;
      if (tool.name !== name && (isBuiltIn(tool.name) || toolNamed(set, tool.name)))
        return refuse('invalid_input', `Another tool is called ${tool.name}. Choose another name.`);
      await keepEdited(set, tool, earlier);
      return tool;
    });
    return isRefusal(saved) ? saved : this.view(siteId, saved.name);
  }

  async pin(siteId: string, name: string, pinned: boolean): Promise<SiteToolView | Refusal> {
    const refusal = await this.change(siteId, name, ({ tools }, stored) => {
      if (stored.pinned === pinned) return undefined;
      if (pinned && [...tools.values()].filter((other) => other.pinned).length >= LIMITS.pinnedTools)
        return refuse('too_large', `A site has ${LIMITS.pinnedTools} pinned tools at most. Unpin another first.`);
      return void tools.set(stored.key, { ...stored, pinned });
    });
    return refusal ?? this.view(siteId, name);
  }

  remove(siteId: string, name: string): Promise<Refusal | undefined> {
    return this.change(siteId, name, (set, { key }) => {
      set.tools.delete(key);
      set.removed = [...set.removed, key].slice(-LIMITS.toolsPerSite);
      return undefined;
    });
  }

  private async view(siteId: string, name: string): Promise<SiteToolView | Refusal> {
    const listed = this.store.find(siteId, name);
    return listed ? viewOf(listed) : NO_SUCH_TOOL;
  }

  private change<Result>(
    siteId: string,
    name: string,
    edit: (set: ToolSet, stored: StoredTool, site: Site) => Result | Promise<Result>,
  ): Promise<Result | Refusal> {
    return this.store.revise<Result | Refusal>(siteId, (set, site) => {
      const stored = toolNamed(set, name);
      return stored ? edit(set, stored, site) : NO_SUCH_TOOL;
    });
  }
}
