import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { Icon } from './icon';
import { PlainText } from './plain-text';

@Component({
  selector: 'sb-origin-list',
  imports: [Icon, PlainText],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ul class="stack tight">
      @for (origin of origins(); track origin) {
        <li>
          <sb-icon name="globe" />
          <span class="row grow">
            <bdi class="mono" [sbText]="origin"></bdi>
            @if (pending().includes(origin)) {
              <span class="tag tone-warn">{{ pendingLabel() }}</span>
            }
          </span>
        </li>
      }
    </ul>
  `,
  styles: `
    li {
      display: flex;
      gap: 8px;
    }
    sb-icon {
      margin-top: 2px;
      color: var(--sb-muted);
    }
    .row {
      row-gap: 2px;
    }
  `,
})
export class OriginList {
  readonly origins = input.required<readonly string[]>();
  /** Those that the person has yet to allow in the side panel. */
  readonly pending = input.required<readonly string[]>();
  readonly pendingLabel = input.required<string>();
}
