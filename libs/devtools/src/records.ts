// What a watch keeps. All text is redacted by name and shape as it is recorded, and by known value as it is read.
import type { Severity } from '@sitebridge/protocol';
import type { Body } from './network/body';

/** A place in a script as the browser runs it. Lines and columns count from 1. */
export interface Place {
  readonly url: string;
  readonly line: number;
  readonly column: number;
  /** The function's name, or empty. */
  readonly name: string;
  /** The script's key. It follows from the script's text, so it never names code that has changed since. */
  readonly script?: string;
}

interface Recorded {
  /** Counts up in its tab. */
  readonly id: number;
  /** Of the document that it happened in. */
  readonly origin: string;
  /** In epoch milliseconds; for a group, the latest time. */
  at: number;
}

/** A console message, an exception or a failed request, with those that repeat it. */
export interface MessageRecord extends Recorded {
  readonly severity: Severity;
  /** Equal for the messages of one group. */
  readonly group: string;
  text: string;
  count: number;
  /** The innermost call first. */
  readonly stack: readonly Place[];
  /** The id of the request that last failed so. */
  request?: number;
}

export type Headers = Record<string, string>;

/** One exchange. Each hop of a redirect is one. */
export interface RequestRecord extends Recorded {
  /** How the debugger knows it. */
  requestId: string;
  sessionId?: string;
  readonly method: string;
  readonly url: string;
  /** In lower case: `fetch`, `xhr`, `document`, `script` and so on. */
  readonly type: string;
  readonly initiator?: Place;
  /** On Chrome's own clock, in seconds. */
  readonly started: number;
  sent: Headers;
  received?: Headers;
  /** `true` for a body that Chrome did not pass along, and may still have. */
  sentBody?: Body | true;
  status?: number;
  error?: string;
  /** It led to another hop, so it has no body. */
  redirected?: boolean;
  /** It came from another origin's redirect, so where it goes on that origin is not the page's to know. */
  readonly blind?: boolean;
  /** It carried cookies or an authorization. */
  credentialed?: boolean;
  mime?: string;
  /** `cache` or `service worker`. */
  from?: string;
  bytes?: number;
  /** In milliseconds. */
  timing?: Partial<Record<'queued' | 'dns' | 'connect' | 'wait' | 'total', number>>;
}
