import type { Refusal } from '@sitebridge/protocol';

/** The page went away, or stopped answering, in the middle of something. The runner turns this into a receipt. */
export class Interruption extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}
