import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { Icon } from '@sitebridge/ui';

@Component({
  selector: 'sb-setup-step',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <span class="mark" [class.done]="done()">
      @if (done()) {
        <sb-icon name="check" /><span class="cdk-visually-hidden">Done:</span>
      } @else {
        {{ number() }}
      }
    </span>
    <div class="stack grow">
      <h4 [class.muted]="done()">{{ heading() }}</h4>
      @if (!done()) {
        <ng-content />
      }
    </div>
  `,
  styles: `
    :host {
      display: flex;
      gap: 12px;
    }
    .mark {
      display: grid;
      place-items: center;
      width: 24px;
      height: 24px;
      border-radius: 50%;
      background: var(--sb-brand);
      color: var(--sb-card);
      font-size: 0.75rem;
      font-weight: 600;
    }
    .done {
      background: var(--sb-brand-soft);
      color: var(--sb-brand);
    }
    .stack {
      gap: 8px;
    }
    h4 {
      font-size: 0.9375rem;
      line-height: 24px;
    }
  `,
})
export class SetupStep {
  readonly number = input.required<number>();
  readonly heading = input.required<string>();
  readonly done = input(false);
}
