import { BehaviorSubject, filter, firstValueFrom, Observable } from 'rxjs';
import { Clock } from '../runtime/clock';

/** Delays up to this only gather bursts, and run by themselves. */
const BRIEF_MS = 100;

interface Timer {
  readonly ms: number;
  readonly due: number;
  readonly fire: () => void;
}

/** Takes over every gateway's clock, so that time passes only when a test says so. */
export class ManualClock {
  now = Date.now();
  private readonly timers = new BehaviorSubject<readonly Timer[]>([]);

  constructor() {
    const after = Clock.prototype.after;
    const manual = (ms: number): Observable<void> => this.after(ms);
    jest.spyOn(Clock.prototype, 'now').mockImplementation(() => this.now);
    jest.spyOn(Clock.prototype, 'after').mockImplementation(function (this: Clock, ms) {
      return ms <= BRIEF_MS ? after.call(this, ms) : manual(ms);
    });
  }

  advance(ms: number): void {
    this.now += ms;
    for (const timer of this.timers.value) if (timer.due <= this.now) timer.fire();
  }

  /** Resolves once the gateway has `count` waits of this length under way. */
  async waiting(ms: number, count = 1): Promise<void> {
    await firstValueFrom(this.timers.pipe(filter((all) => all.filter((timer) => timer.ms === ms).length === count)));
  }

  /** Drops the timers of a gateway that has closed. */
  clear(): void {
    this.timers.next([]);
  }

  private after(ms: number): Observable<void> {
    return new Observable((subscriber) => {
      const fire = (): void => {
        subscriber.next();
        subscriber.complete();
      };
      const timer = { ms, due: this.now + ms, fire };
      this.timers.next([...this.timers.value, timer]);
      return () => this.timers.next(this.timers.value.filter((other) => other !== timer));
    });
  }
}
