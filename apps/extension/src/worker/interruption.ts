import type { Refusal } from '@sitebridge/protocol';

/** The page went away, or stopped answering, in the middle of something. The runner turns this into a receipt. */
export class Interruption extends Error {
  /** `undelivered`: the call certainly did not reach the page. */
  constructor(
    readonly refusal: Refusal,
    readonly undelivered = false,
  ) {
    super(refusal.message);
  }
}
