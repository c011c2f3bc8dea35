import type { SiteToolView } from '@sitebridge/protocol';

/** What a tool's dialogs are opened with. */
export interface ToolTarget {
  readonly siteId: string;
  readonly view: SiteToolView;
}
