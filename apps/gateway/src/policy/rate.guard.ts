import { HttpStatus, Injectable } from '@nestjs/common';
import { LIMITS, refuse, type Refusal } from '@sitebridge/protocol';
import { Clock } from '../runtime/clock';
import { ConnectionUse } from '../sites/connection-use';
import type { Access, PolicyGuard } from './policy-guard';

const MINUTE_MS = 60_000;

/** Counts tool calls only, so a connection at its limit can still cancel them. */
@Injectable()
export class RateGuard implements PolicyGuard {
  readonly status = HttpStatus.TOO_MANY_REQUESTS;
  private readonly minutes = new Map<string, { readonly endsAt: number; calls: number }>();

  constructor(
    private readonly use: ConnectionUse,
    private readonly clock: Clock,
  ) {}

  check({ connectionId, tool }: Access): Refusal | undefined {
    if (!tool) return undefined;
    if (this.use.openCalls(connectionId) >= LIMITS.openCallsPerConnection) {
      return refuse('rate_limited', `${LIMITS.openCallsPerConnection} calls are already open. Wait for their answers.`);
    }
    const now = this.clock.now();
    let minute = this.minutes.get(connectionId);
    if (!minute || minute.endsAt <= now) {
      minute = { endsAt: now + MINUTE_MS, calls: 0 };
      this.minutes.set(connectionId, minute);
    }
    if (++minute.calls <= LIMITS.callsPerMinute) return undefined;
    const seconds = Math.ceil((minute.endsAt - now) / 1000);
    return refuse('rate_limited', `More than ${LIMITS.callsPerMinute} calls in a minute. Wait ${seconds} s.`);
  }
}
