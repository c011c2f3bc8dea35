import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import { Clock } from './clock';
import { Icon } from './icon';

const SOON_SECONDS = 20;

function twoDigits(count: number): string {
  return String(count).padStart(2, '0');
}

@Component({
  selector: 'sb-countdown',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'timer', '[class.soon]': 'soon()' },
  template: `<sb-icon name="clock" />{{ text() }} left`,
  styles: `
    :host {
      display: inline-flex;
      align-items: center;
      gap: 4px;
      font-size: 0.8125rem;
      font-variant-numeric: tabular-nums;
      white-space: nowrap;
    }
    :host(.soon) {
      color: var(--sb-bad);
      font-weight: 600;
    }
  `,
})
export class Countdown {
  /** In epoch milliseconds. */
  readonly until = input.required<number>();

  private readonly clock = inject(Clock);
  private readonly seconds = computed(() => Math.max(0, Math.ceil((this.until() - this.clock.now()) / 1_000)));
  protected readonly soon = computed(() => this.seconds() <= SOON_SECONDS);
  protected readonly text = computed(() => {
    const seconds = this.seconds();
    const [hours, minutes] = [Math.floor(seconds / 3_600), Math.floor(seconds / 60) % 60];
    return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
  });
}
