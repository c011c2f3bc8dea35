import { Injectable } from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';
import { interval } from 'rxjs';

@Injectable({ providedIn: 'root' })
export class Clock {
  private readonly tick = toSignal(interval(1_000));

  /** The time in epoch milliseconds. A template or `computed` that reads it is refreshed each second. */
  now(): number {
    this.tick();
    return Date.now();
  }
}
