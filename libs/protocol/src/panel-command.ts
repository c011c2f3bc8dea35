import type { Mode } from './vocabulary';

/** What the side panel tells the worker, by `chrome.runtime.sendMessage`. The answer is a `Refusal`, or null. */
export type PanelCommand =
  | { readonly command: 'pair'; readonly address: string; readonly code: string }
  | { readonly command: 'unpair' }
  /** The panel has asked Chrome for `origins` first. Opens the start URL, unless the site has a tab or `tabId` names one. */
  | {
      readonly command: 'allow';
      readonly siteId: string;
      readonly mode: Mode;
      readonly url: string;
      readonly origins: readonly string[];
      readonly tabId?: number;
    }
  | { readonly command: 'set_mode'; readonly siteId: string; readonly mode: Mode }
  /** Takes back all that the site was allowed. */
  | { readonly command: 'revoke'; readonly siteId: string }
  /** Brings the site's tab to the front, opening one if there is none. */
  | { readonly command: 'show_tab'; readonly siteId: string }
  | { readonly command: 'approve' | 'decline' | 'extend'; readonly actionId: string };
