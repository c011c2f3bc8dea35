import type { ActionState, Decision, Effect, ErrorCode } from '@sitebridge/protocol';

type Flag = 0 | 1;

export interface JournalRow {
  readonly id: string;
  readonly at: number;
  readonly siteId: string;
  readonly connectionId: string | null;
  readonly browserId: string;
  readonly client: string | null;
  readonly tool: string;
  readonly effect: Effect | null;
  readonly decision: Decision;
  readonly state: ActionState;
  readonly errorCode: ErrorCode | null;
  readonly expiresAt: number | null;
}

export interface Tables {
  browsers: { id: string; name: string; key: string; managed: Flag; createdAt: number };
  sites: {
    id: string;
    name: string;
    url: string;
    /** A JSON list. */
    origins: string;
    browserId: string | null;
    listed: Flag;
    ready: Flag;
    /** A JSON list. */
    toolsets: string;
    /** A JSON list of hashes. */
    enabledTools: string;
    createdAt: number;
  };
  connections: { id: string; name: string; token: string; createdAt: number };
  connectionSites: { connectionId: string; siteId: string; first: Flag };
  /** `content` is JSON. */
  siteTools: { siteId: string; key: string; content: string; hash: string; edited: Flag; pinned: Flag };
  /** `notes` and `removed` are JSON lists. */
  discoveries: { siteId: string; notes: string; removed: string };
  journal: JournalRow;
}
