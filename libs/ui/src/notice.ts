import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { Icon, type IconName } from './icon';
import type { Tone } from './status';

const ICONS: Readonly<Record<Tone, IconName>> = {
  neutral: 'info',
  brand: 'info',
  good: 'check',
  warn: 'alert',
  bad: 'alert',
};

@Component({
  selector: 'sb-notice',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[class]': '"tone-" + tone()' },
  template: `
    <sb-icon [name]="icons[tone()]" />
    <div class="grow"><ng-content /></div>
  `,
  styles: `
    :host {
      display: flex;
      gap: 8px;
      padding: 10px 12px;
      border-radius: 8px;
      background: var(--tone-soft);
      color: var(--sb-text);
      font-size: 0.8125rem;
    }
    sb-icon {
      margin-top: 2px;
      color: var(--tone);
    }
  `,
})
export class Notice {
  readonly tone = input<Tone>('neutral');
  protected readonly icons = ICONS;
}
