import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Observable } from 'rxjs';

@Injectable()
export class Clock implements OnModuleDestroy {
  private stopped = false;

  now(): number {
    return Date.now();
  }

  /** Emits once. It never keeps the process alive, and stays silent once the gateway is closing. */
  after(ms: number): Observable<void> {
    return new Observable((subscriber) => {
      const timer = setTimeout(
        () => {
          if (this.stopped) return;
          subscriber.next();
          subscriber.complete();
        },
        Math.max(0, ms),
      ).unref();
      return () => clearTimeout(timer);
    });
  }

  onModuleDestroy(): void {
    this.stopped = true;
  }
}
