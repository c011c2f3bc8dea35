import { signal } from '@angular/core';
import { isRefusal, type Refusal } from '@sitebridge/protocol';

/** What a control needs to know about the request behind it: whether it is under way, and why it was refused. */
export class Attempt {
  readonly busy = signal(false);
  readonly refusal = signal<Refusal | null>(null);

  /** Gives undefined after a refusal, and for a second press while the first is under way. */
  async run<Result>(request: () => Promise<Result | Refusal>): Promise<Result | undefined> {
    if (this.busy()) return undefined;
    this.busy.set(true);
    this.refusal.set(null);
    try {
      const result = await request();
      if (!isRefusal(result)) return result;
      this.refusal.set(result);
      return undefined;
    } finally {
      this.busy.set(false);
    }
  }
}
