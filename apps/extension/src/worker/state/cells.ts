import { storageKey } from '../../shared/storage-key';
import {
  ACTIONS,
  ALLOWANCES,
  DEBUGGER_CANCELLED,
  ENABLED_TOOLS,
  GRANTS,
  LINK,
  OFFERED_SITES,
  OFFERED_TOOLS,
  PAIRING,
  PAUSED,
  SITE_TABS,
  USED_APPROVALS,
} from '../../shared/stored';
import { Cell } from './cell';

/** What the worker remembers of where a site's tab has been. */
export interface Trail {
  /** The last address inside the allowed origins. */
  readonly url: string;
  /** The address before the tab came to its present origin. */
  readonly enteredFrom?: string;
  /** Addresses reached by ordinary links. Going to one again is a move. */
  readonly ordinary: readonly string[];
  /** The page is the answer to a form, so reloading may send the form again. */
  readonly posted: boolean;
  /** A step, not the person, took the tab outside the allowed origins. */
  readonly ledAway: boolean;
}

export const pairing = new Cell(PAIRING);
export const offeredSites = new Cell(OFFERED_SITES);
export const allowances = new Cell(ALLOWANCES);
export const usedApprovals = new Cell(USED_APPROVALS);
export const enabledTools = new Cell(ENABLED_TOOLS);
export const offeredTools = new Cell(OFFERED_TOOLS);
export const paused = new Cell(PAUSED);
export const grants = new Cell(GRANTS);
export const link = new Cell(LINK);
export const siteTabs = new Cell(SITE_TABS);
export const actions = new Cell(ACTIONS);
export const trails = new Cell(storageKey<Readonly<Record<number, Trail>>>('session', 'trails', {}));
/** By site, not by tab: a ref from a tab that has gone must not name something in the next. */
export const nextRefs = new Cell(storageKey<Readonly<Record<string, number>>>('session', 'nextRefs', {}));
export const debuggerCancelled = new Cell(DEBUGGER_CANCELLED);
/** The match patterns that Chrome has granted. */
export const chromeAccess = new Cell(storageKey<readonly string[]>('session', 'chromeAccess', []));
