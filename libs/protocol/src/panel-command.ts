import type { FileContent } from './receipt';
import type { SiteTool } from './site-tool';
import type { Mode } from './vocabulary';

/** What the person can switch on for a site: learning, the developer tools, and among them `eval_script`. */
export type Switch = 'learn' | 'devtools' | 'script';
export const SWITCH_LABELS: Readonly<Record<Switch, string>> = {
  learn: 'Learn',
  devtools: 'Developer tools',
  script: 'Run scripts',
};

/** What the side panel tells the worker, by `chrome.runtime.sendMessage`. The answer is a `Refusal`, or null. */
export type PanelCommand =
  | { readonly command: 'pair'; readonly address: string; readonly code: string }
  | { readonly command: 'unpair' }
  /** The panel has asked Chrome for `origins` first. Opens the start URL, unless the site has a tab or `tabId` names one. */
  | {
      readonly command: 'allow';
      readonly siteId: string;
      readonly mode: Mode;
      readonly minutes?: number;
      readonly url: string;
      readonly origins: readonly string[];
      readonly tabId?: number;
    }
  /** Autopilot lasts `minutes`, and then the site is in its earlier mode again. */
  | { readonly command: 'set_mode'; readonly siteId: string; readonly mode: Mode; readonly minutes?: number }
  /** Switching `devtools` on also lifts the person's Cancel of Chrome's debugging bar. Switching it off takes `script` with it. */
  | { readonly command: 'switch'; readonly siteId: string; readonly name: Switch; readonly on: boolean }
  /** By the hashes that the panel showed, so that a tool which has changed since stays off. */
  | {
      readonly command: 'enable_tools';
      readonly siteId: string;
      readonly hashes: readonly string[];
      readonly on: boolean;
    }
  | { readonly command: 'pin_tool'; readonly siteId: string; readonly name: string; readonly pinned: boolean }
  | { readonly command: 'find_api'; readonly siteId: string }
  | { readonly command: 'record' | 'stop_recording' | 'discard_recording'; readonly siteId: string }
  /** Makes a recording of a plan that an AI app has completed. */
  | { readonly command: 'keep_plan'; readonly planId: string }
  | { readonly command: 'save_recording'; readonly siteId: string; readonly tool: SiteTool }
  /** Takes back all that the site was allowed. */
  | { readonly command: 'revoke'; readonly siteId: string }
  /** Brings the site's tab to the front, opening one if there is none. */
  | { readonly command: 'show_tab'; readonly siteId: string }
  /** Brings one shared tab to the front, stops sharing it, or ends its emulation. */
  | { readonly command: 'focus_tab' | 'release_tab' | 'reset_tab'; readonly tabId: number }
  | {
      readonly command: 'end_grant';
      readonly siteId: string;
      readonly connectionId: string | null;
      readonly toolHash?: string;
    }
  | { readonly command: 'pause'; readonly paused: boolean }
  /** `grant` also allows this connection's edits, or the card's site tool, for a while. `files` has one for each step that picks a file, in order. */
  | {
      readonly command: 'approve';
      readonly actionId: string;
      readonly grant?: boolean;
      readonly files?: readonly FileContent[];
    }
  /** The model is given the reason. */
  | { readonly command: 'decline'; readonly actionId: string; readonly reason?: string }
  /** `reveal` brings the card's tab to the front and its first target into view. */
  | { readonly command: 'extend' | 'reveal'; readonly actionId: string };
