import { ChangeDetectionStrategy, Component, input } from '@angular/core';

export type Tone = 'neutral' | 'brand' | 'good' | 'warn' | 'bad';

export interface StatusLabel {
  readonly tone: Tone;
  readonly text: string;
}

@Component({
  selector: 'sb-status',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'status', '[class]': '"tone-" + status().tone' },
  template: `{{ status().text }}`,
  styles: `
    :host {
      display: inline-flex;
      align-items: center;
      gap: 6px;
      padding: 2px 10px 2px 8px;
      border-radius: 12px;
      background: var(--tone-soft);
      color: var(--tone);
      font-size: 0.75rem;
      font-weight: 600;
      white-space: nowrap;
    }
    :host::before {
      content: '';
      width: 7px;
      height: 7px;
      border-radius: 50%;
      background: currentColor;
    }
  `,
})
export class Status {
  readonly status = input.required<StatusLabel>();
}
