import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { TOOLS, type Tool, type ToolDefinition } from '@sitebridge/tools';
import { Subject, type Observable } from 'rxjs';
import { Catalog } from '../storage/catalog';

/** The tools that each site has now. `tools/list` shows exactly these, and the toolset guard lets exactly these through. */
@Injectable()
export class ToolLists implements OnApplicationBootstrap {
  private readonly changed = new Subject<string>();
  /** The id of a site whose list has just changed. */
  readonly changed$: Observable<string> = this.changed.asObservable();
  /** Each site's list as JSON, as it last was. */
  private known = new Map<string, string>();

  constructor(private readonly catalog: Catalog) {}

  onApplicationBootstrap(): void {
    this.review();
    this.catalog.changed$.subscribe(() => this.review());
  }

  toolsOf(siteId: string): readonly Tool[] {
    const toolsets = this.catalog.sites.get(siteId)?.toolsets ?? [];
    return TOOLS.filter(({ toolset }) => toolset === 'core' || toolsets.includes(toolset));
  }

  definitionsOf(siteId: string): ToolDefinition[] {
    return this.toolsOf(siteId).map(({ definition }) => definition);
  }

  private review(): void {
    const before = this.known;
    this.known = new Map([...this.catalog.sites.keys()].map((id) => [id, JSON.stringify(this.definitionsOf(id))]));
    for (const [siteId, list] of this.known) if ((before.get(siteId) ?? list) !== list) this.changed.next(siteId);
  }
}
