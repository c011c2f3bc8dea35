// Plain values, apart from the schemas, so that the panel, the page and the stdio pipe need not load zod.

/** From least to most consequential. */
export const EFFECTS = ['read', 'move', 'edit', 'commit', 'risky'] as const;
export type Effect = (typeof EFFECTS)[number];

export const MODES = ['read_only', 'strict', 'ask', 'autopilot'] as const;
export type Mode = (typeof MODES)[number];

export const MODE_LABELS: Readonly<Record<Mode, string>> = {
  read_only: 'Read only',
  strict: 'Strict',
  ask: 'Ask',
  autopilot: 'Autopilot',
};

export const ACTION_STATES = [
  'approval_required',
  'running',
  'completed',
  'declined',
  'expired',
  'failed',
  'unknown',
] as const;
export type ActionState = (typeof ACTION_STATES)[number];

export function hasEnded(state: ActionState): boolean {
  return state !== 'approval_required' && state !== 'running';
}

/** `free`: the mode asked for no card. `granted`: a grant or Autopilot stood in for one.
 * `refused`: stopped before anyone was asked. `none`: the card was not answered. */
export const DECISIONS = ['free', 'granted', 'refused', 'none', 'approved', 'declined'] as const;
export type Decision = (typeof DECISIONS)[number];

/** `away`: the tab is outside the allowed origins, for instance to sign in. */
export const TAB_STATES = ['none', 'open', 'away'] as const;
export type TabState = (typeof TAB_STATES)[number];

/** `core` is always on. The person switches any other on for a site, in the side panel. */
export const TOOLSETS = ['core', 'devtools'] as const;
export type Toolset = (typeof TOOLSETS)[number];

/** From least to most severe. */
export const SEVERITIES = ['debug', 'info', 'warning', 'error'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** In a site tool's GraphQL, this spread stands for the fields that a call asks for. */
export const CHOSEN_FIELDS = '...Chosen';

export function byteLength({ base64 }: { readonly base64: string }): number {
  return Math.floor((base64.length - (/=*$/.exec(base64.slice(-2))?.[0].length ?? 0)) * 0.75);
}
