import { Injectable } from '@nestjs/common';
import { refuse, type Plan, type SiteTool } from '@sitebridge/protocol';
import { effectOfTool } from '@sitebridge/site-tools';
import { listingResult, type SiteToolCall, type ToolResult } from '@sitebridge/tools';
import { ToolStore } from '../storage/tool-store';
import { listing, nearest } from './listing';

export interface SiteToolPlan {
  readonly steps: Plan;
  /** For the journal, and for telling repeated calls apart. */
  readonly named: { readonly tool: string; readonly readOnly: boolean };
}

const UNKNOWN = refuse('not_found', 'This site has no tool of that name. list_site_tools finds its tools.');

export function siteToolPlan(tool: SiteTool, args: SiteToolCall['args']): SiteToolPlan {
  return {
    steps: [{ do: 'site_tool', tool, args } as Plan[number]],
    named: { tool: tool.name, readOnly: effectOfTool(tool) === 'read' },
  };
}

/** The gateway's part of `list_site_tools` and `run_site_tool`. */
@Injectable()
export class SiteToolCalls {
  constructor(private readonly store: ToolStore) {}

  list(siteId: string, query: string): ToolResult {
    const { notes, lines } = listing(this.store.toolsOf(siteId), query);
    return listingResult(notes, lines);
  }

  /** Also for a tool that was last reported as off: only the extension knows, and only it decides. */
  plan(siteId: string, { siteTool, args }: SiteToolCall): SiteToolPlan | ToolResult {
    const listed = this.store.find(siteId, siteTool);
    return listed
      ? siteToolPlan(listed.tool, args)
      : listingResult(UNKNOWN, nearest(this.store.toolsOf(siteId), siteTool));
  }
}
