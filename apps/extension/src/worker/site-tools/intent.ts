import type { Refusal } from '@sitebridge/protocol';
import type { CardChange } from '../../shared/stored';

/** What came of writing one row. All text but the refusal's is the page's, and is redacted later. */
export interface RowResult {
  readonly refusal?: Refusal;
  /** What the site said of a failure, or what it made: a new record's address or fields. */
  readonly said?: string;
  /** The change was seen when it was read again. */
  readonly readBack?: boolean;
  /** It was not read again, but the site's answer showed it. */
  readonly echoed?: boolean;
  /** Something was written, though there is a refusal. */
  readonly partly?: boolean;
  /** Data to show after `said`. */
  readonly data?: unknown;
  /** The record already had these values, so nothing was sent. */
  readonly unchanged?: boolean;
}

/** One write, worked out from a fresh reading of its record. Making it changes nothing. Its text is redacted later. */
export interface Intent {
  /** Which record it is, as a person would know it. Empty for one that is new. */
  readonly label: string;
  /** `PUT https://…` */
  readonly destination: string;
  /** With names in place of ids, where they are known. */
  readonly changes: readonly CardChange[];
  /** The present value of each parameter, for `expect`. */
  readonly present?: Readonly<Record<string, unknown>>;
  /** All that the card stands for, less what changes by itself. If it differs after the card, the row is refused as stale. */
  readonly state: unknown;
  /** The record has these values already. */
  readonly unchanged?: boolean;
  /** Writes once, and reads the change back. */
  send(): Promise<RowResult>;
}

/** One page of a read. */
export interface Batch {
  readonly rows: readonly unknown[];
  /** The next page's address, for paging by link. */
  readonly next?: string;
  /** What the site itself says of there being more. */
  readonly more?: boolean;
  readonly total?: number;
  /** Of an HTML page, for reading its numbers. */
  readonly language?: string;
}
