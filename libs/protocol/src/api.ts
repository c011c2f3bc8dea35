// The gateway's REST interface, for the dashboard and the CLI. All but the first two routes need
// `Authorization: Bearer <dashboard token>`. An error is a 4xx or 5xx status whose JSON body is a `Refusal`.
//
//   GET    /api/health                              Health
//   POST   /api/proof                 ProofRequest  ProofAnswer
//   GET    /api/overview                            Overview
//   GET    /api/events                              server-sent events: an Overview at once and after each change
//   POST   /api/stop
//   POST   /api/pairing-codes                       PairingCode
//   DELETE /api/browsers/:id
//   POST   /api/sites                 NewSite       SiteView
//   PATCH  /api/sites/:id             SiteChange    SiteView
//   DELETE /api/sites/:id
//   POST   /api/sites/:id/ready                     SiteCheck
//   GET    /api/sites/:id/tools                     the site's MCP tool definitions
//   POST   /api/sites/:id/managed-browser           ManagedBrowserView; `?ready=true` also marks the site ready
//   GET    /api/sites/:id/site-tools                SiteToolList
//   PUT    /api/sites/:id/site-tools/:name   ToolEdit      SiteToolView; a changed tool is off
//   PATCH  /api/sites/:id/site-tools/:name   ToolPin       SiteToolView
//   DELETE /api/sites/:id/site-tools/:name
//   POST   /api/sites/:id/site-tools/:name/test   ToolTest   ToolOutcome
//   GET    /api/sites/:id/export                    ToolsFile
//   POST   /api/sites/:id/import      the file      ImportReport; send its bytes as application/octet-stream
//   POST   /api/sites/:id/discover                  ToolOutcome; asks the browser to look for the site's API
//   POST   /api/connections           NewConnection ConnectionView
//   DELETE /api/connections/:id
//   GET    /api/connections/:id/config/:siteId      ClientConfigs
import type { PageSummary } from './receipt';
import type { Refusal } from './refusal';
import type { SitePresence } from './relay';
import type { Json, SiteTool, ToolSummary } from './site-tool';
import type { ActionState, Toolset } from './vocabulary';

export interface Health {
  readonly name: 'sitebridge';
  readonly version: string;
}

export interface ProofRequest {
  /** `dashboard`, or a connection's id: whose token the gateway is to prove that it holds. */
  readonly credential: string;
  readonly nonce: string;
}

export interface ProofAnswer {
  readonly proof: string;
}

export interface BrowserView {
  readonly id: string;
  readonly name: string;
  readonly online: boolean;
  readonly managed: boolean;
}

export interface ManagedBrowserView {
  readonly browserId: string;
  /** False where there is no display, so that Chrome runs headless. */
  readonly visible: boolean;
}

export interface SiteView {
  readonly id: string;
  readonly name: string;
  readonly url: string;
  readonly origins: readonly string[];
  /** Null until the person allows the site in one of the paired browsers. */
  readonly browserId: string | null;
  /** "Create MCP" has succeeded. Until then AI apps are refused. */
  readonly ready: boolean;
  /** Null while the site is not allowed, or its browser is offline. */
  readonly presence: SitePresence | null;
  /** The opt-in toolsets that its browser last reported as on. Only the side panel switches them. */
  readonly toolsets: readonly Toolset[];
  readonly waitingCards: number;
  /** `revision` differs whenever the site's `SiteToolList` does. */
  readonly siteTools: { readonly count: number; readonly enabled: number; readonly revision: string };
}

export interface ConnectionView {
  readonly id: string;
  readonly name: string;
  readonly siteIds: readonly string[];
  /** The sites whose first connection this is: the one created with the site, which `--site` alone stands for. */
  readonly firstFor: readonly string[];
  /** The last call since the gateway started, with the name that the AI app gave itself. */
  readonly lastUse: { readonly at: number; readonly client: string | null } | null;
}

export interface Overview {
  readonly gateway: { readonly version: string; readonly url: string; readonly extensionPath: string };
  readonly browsers: readonly BrowserView[];
  readonly sites: readonly SiteView[];
  /** Oldest first. */
  readonly connections: readonly ConnectionView[];
}

export interface PairingCode {
  readonly code: string;
  readonly expiresAt: number;
}

export interface NewSite {
  readonly url: string;
  readonly name?: string;
  /** Besides the origin of `url`, which is always allowed. */
  readonly origins?: readonly string[];
}

export type SiteChange = Pick<NewSite, 'name' | 'origins'>;

export interface SiteCheck {
  readonly site: SiteView;
  readonly page: PageSummary;
}

export interface NewConnection {
  readonly name: string;
  readonly siteIds: readonly string[];
}

export interface ClientConfigs {
  readonly stdio: { readonly mcpServers: Record<string, { readonly command: string; readonly args: string[] }> };
  readonly http: {
    readonly mcpServers: Record<
      string,
      { readonly type: 'http'; readonly url: string; readonly headers: Record<string, string> }
    >;
  };
}

export interface SiteToolView extends ToolSummary {
  /** As its browser last reported. Only the side panel enables a tool. */
  readonly enabled: boolean;
  /** The person has changed or imported it, so learning leaves it alone. */
  readonly edited: boolean;
  readonly tool: SiteTool;
}

export interface SiteToolList {
  /** By name. */
  readonly tools: readonly SiteToolView[];
  /** What discovery has left out, and why. */
  readonly notes: readonly string[];
}

export interface ToolEdit {
  /** The whole content. Another `name` renames the tool. */
  readonly tool: SiteTool;
}

export interface ToolPin {
  readonly pinned: boolean;
}

export interface ToolTest {
  readonly args?: Readonly<Record<string, Json>>;
}

/** How a plan of the dashboard's stands. It holds nothing of the page. `approval_required`: a card waits in the panel. */
export interface ToolOutcome {
  readonly state: ActionState;
  readonly refusal?: Refusal;
  readonly notes: readonly string[];
}

export interface ToolsFile {
  readonly format: 'sitebridge-tools';
  readonly version: 1;
  /** Of the site's start address. An import moves the tools from this origin to that of its own site. */
  readonly origin: string;
  readonly tools: readonly SiteTool[];
}

export interface ImportReport {
  /** The names of the tools that the file gave. */
  readonly imported: readonly string[];
  /** What was left out and why, a line each. */
  readonly skipped: readonly string[];
  /** A specification's tools are offered once its API has taken the browser's login, and that check still waits for a card. */
  readonly waiting: boolean;
}
