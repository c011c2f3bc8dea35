// Everything that the extension stores. The worker writes; the panel only observes.
import type {
  ActionUpdate,
  Effect,
  Mode,
  OfferedSite,
  Plan,
  Refusal,
  Switch,
  TabState,
  ToolSummary,
} from '@sitebridge/protocol';
import { storageKey } from './storage-key';

export interface Pairing {
  /** The gateway's origin, such as `http://127.0.0.1:4319`. */
  readonly address: string;
  readonly browserId: string;
  readonly key: string;
}

export interface Link {
  readonly online: boolean;
  /** Why the gateway cannot be used, when that is more than its not running. */
  readonly problem?: Refusal;
}

/** What the person allowed for a site. A site can use only the origins that are both offered and allowed. */
export interface Allowance {
  /** Autopilot is a grant, so that it ends by itself and with the browser. */
  readonly mode: Exclude<Mode, 'autopilot'>;
  readonly url: string;
  readonly origins: readonly string[];
  readonly switches?: readonly Switch[];
}

export interface SiteTab {
  readonly tabId: number;
  readonly siteId: string;
  readonly state: Exclude<TabState, 'none'>;
  /** What AI apps call it. It changes whenever the tab is freed. */
  readonly handle: string;
  readonly label?: string;
  /** The connection that works in it. No other can, until it has been idle for a while. */
  readonly holder?: string;
  /** Among its holder's tabs, the one that calls go to. */
  readonly current?: boolean;
  readonly usedAt: number;
}

export interface NamedTool {
  readonly name: string;
  readonly hash: string;
}

/** A standing permission from the person. One whose time is up may still be listed, and counts for nothing. */
export interface Grant {
  readonly siteId: string;
  /** Edits by this connection; or, when null, Autopilot for the whole site. */
  readonly connectionId: string | null;
  /** It covers this site tool, and not edits. */
  readonly tool?: NamedTool;
  readonly until: number;
}

export interface CardField {
  readonly ref?: number;
  readonly name: string;
  readonly value: string;
  /** Differs from what the page loaded with. */
  readonly changed: boolean;
}

export interface CardChange {
  readonly name: string;
  /** Absent for a record that is new. */
  readonly from?: string;
  readonly to: string;
}

/** One record that a site tool writes. */
export interface CardRow {
  /** Which record it is. Empty for one that is new. */
  readonly label: string;
  readonly changes: readonly CardChange[];
  /** Why it will be left alone. */
  readonly problem?: string;
}

/** One step as the extension saw it. Every string is plain text, already redacted. */
export interface CardStep {
  /** "Click", "Fill", "Go to". */
  readonly verb: string;
  /** `button "Save"`. */
  readonly target?: string;
  /** The target is not on the page yet, so it is shown as the AI app named it. */
  readonly unseen?: boolean;
  /** The heading or dialog that the target stands under. */
  readonly section?: string;
  /** The text of the target's row. */
  readonly row?: string;
  readonly from?: string;
  readonly to?: string;
  /** The address that the step goes to, or sends a form to. */
  readonly destination?: string;
  /** The form that the step sends. */
  readonly fields?: readonly CardField[];
  /** What a site tool writes, before and after. */
  readonly rows?: readonly CardRow[];
  /** Every address that the step asks for. */
  readonly addresses?: readonly string[];
  /** Script that the step runs, whole. */
  readonly code?: string;
  readonly warning?: string;
  /** The person must pick a file on the card. `accept` is the field's own attribute. */
  readonly picksFile?: { readonly accept: string };
}

export interface Card {
  /** The AI app asks the person to do something themselves, in these words. Approving says that they are done. */
  readonly handover?: string;
  /** The connection's name, which the person gave it. */
  readonly connection: string;
  /** What the AI app calls itself. */
  readonly client?: string;
  readonly site: string;
  readonly page?: { readonly title: string; readonly url: string };
  readonly effect: Effect;
  /** The site tool that the steps are of. Unless the effect is risky, a grant can cover it. */
  readonly tool?: NamedTool;
  readonly steps: readonly CardStep[];
  /** On a card that opens the site: origins that the person allowed, which Chrome must still grant. */
  readonly origins?: readonly string[];
}

/** What an approval is for. It is compared with the page again just before acting. */
export interface Proposal {
  readonly steps: Plan;
  readonly card: Card;
  /** Absent when the card asks to open the site. */
  readonly tabId?: number;
  readonly documentId?: string;
  /** For each step, a digest of the target and values that the card stands for. */
  readonly seals: readonly string[];
}

export interface Action extends ActionUpdate {
  readonly createdAt: number;
  /** Present from the moment that a card is shown. The card waits while `state` is `approval_required`. */
  readonly proposal?: Proposal;
}

export interface OfferedTools {
  readonly tools: readonly ToolSummary[];
  /** What discovery has left out, and why. */
  readonly notes: readonly string[];
}

export const PAIRING = storageKey<Pairing | null>('local', 'pairing', null);
export const OFFERED_SITES = storageKey<readonly OfferedSite[]>('local', 'offeredSites', []);
export const ALLOWANCES = storageKey<Readonly<Record<string, Allowance>>>('local', 'allowances', {});
/** Approvals that were used, without page content. It outlives the browser, so that none is later reported as expired. */
export const USED_APPROVALS = storageKey<readonly Action[]>('local', 'usedApprovals', []);

/** By site, the hashes of the site tools that the person has enabled. */
export const ENABLED_TOOLS = storageKey<Readonly<Record<string, readonly string[]>>>('local', 'enabledTools', {});

export const PAUSED = storageKey<boolean>('local', 'paused', false);

export const GRANTS = storageKey<readonly Grant[]>('session', 'grants', []);
/** The person pressed Cancel on Chrome's debugging bar. That holds until they resume recording or, with none to resume, allow a site. */
export const DEBUGGER_CANCELLED = storageKey('session', 'debuggerCancelled', false);
/** By tab, what an AI app is emulating there, in words. */
export const EMULATING = storageKey<Readonly<Record<number, string>>>('session', 'emulating', {});
/** By site, as the worker sums them up from what the gateway offers. */
export const OFFERED_TOOLS = storageKey<Readonly<Record<string, OfferedTools>>>('session', 'offeredTools', {});
export const LINK = storageKey<Link>('session', 'link', { online: false });
export const SITE_TABS = storageKey<readonly SiteTab[]>('session', 'siteTabs', []);
/** Oldest first. An action leaves once the AI app has been told how it ended. */
export const ACTIONS = storageKey<readonly Action[]>('session', 'actions', []);
