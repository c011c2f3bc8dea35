import { createHash } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { TOOLS, type Tool, type ToolDefinition } from '@sitebridge/tools';
import { merge, Subject, type Observable } from 'rxjs';
import { pinnedTool } from '../site-tools/pinned-tool';
import { Catalog } from '../storage/catalog';
import { ToolStore } from '../storage/tool-store';

/** The tools that each site has now. `tools/list` shows exactly these, and the toolset guard lets exactly these through. */
@Injectable()
export class ToolLists implements OnApplicationBootstrap {
  private readonly changed = new Subject<string>();
  /** The id of a site whose list has just changed. */
  readonly changed$: Observable<string> = this.changed.asObservable();
  /** Each site's digest, as it last was. */
  private known = new Map<string, string>();

  constructor(
    private readonly catalog: Catalog,
    private readonly store: ToolStore,
  ) {}

  onApplicationBootstrap(): void {
    this.review();
    merge(this.catalog.changed$, this.store.changed$).subscribe(() => this.review());
  }

  toolsOf(siteId: string): readonly Tool[] {
    const toolsets = this.catalog.sites.get(siteId)?.toolsets ?? [];
    const pinned = this.store.toolsOf(siteId).filter(({ pinned, enabled }) => pinned && enabled);
    return [
      ...TOOLS.filter(({ toolset }) => toolset === 'core' || toolsets.includes(toolset)),
      ...pinned.map(({ tool }) => pinnedTool(tool)),
    ];
  }

  definitionsOf(siteId: string): ToolDefinition[] {
    return this.toolsOf(siteId).map(({ definition }) => definition);
  }

  digestOf(siteId: string): string {
    return createHash('sha256')
      .update(JSON.stringify(this.definitionsOf(siteId)))
      .digest('hex');
  }

  private review(): void {
    const before = this.known;
    this.known = new Map([...this.catalog.sites.keys()].map((id) => [id, this.digestOf(id)]));
    for (const [siteId, now] of this.known) if ((before.get(siteId) ?? now) !== now) this.changed.next(siteId);
  }
}
