import { Injectable } from '@nestjs/common';
import type { ConnectionView } from '@sitebridge/protocol';
import { Subject, type Observable } from 'rxjs';
import { Clock } from '../runtime/clock';

/** How each connection has been used since the gateway started. */
@Injectable()
export class ConnectionUse {
  private readonly last = new Map<string, ConnectionView['lastUse']>();
  private readonly open = new Map<string, number>();
  private readonly used = new Subject<void>();
  readonly used$: Observable<void> = this.used.asObservable();

  constructor(private readonly clock: Clock) {}

  lastUse(connectionId: string): ConnectionView['lastUse'] {
    return this.last.get(connectionId) ?? null;
  }

  openCalls(connectionId: string): number {
    return this.open.get(connectionId) ?? 0;
  }

  async during<Result>(connectionId: string, client: string | undefined, call: () => Promise<Result>): Promise<Result> {
    this.last.set(connectionId, { at: this.clock.now(), client: client ?? null });
    this.open.set(connectionId, this.openCalls(connectionId) + 1);
    this.used.next();
    try {
      return await call();
    } finally {
      this.open.set(connectionId, this.openCalls(connectionId) - 1);
    }
  }
}
