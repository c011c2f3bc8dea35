import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { PlainText } from '@sitebridge/ui';

@Component({
  selector: 'sb-address-list',
  imports: [PlainText],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack tight small' },
  template: `
    <h3 class="eyebrow">Requests</h3>
    <ul>
      @for (address of addresses(); track $index) {
        <li><bdi dir="ltr" [sbText]="address"></bdi></li>
      }
    </ul>
  `,
  styles: `
    ul {
      padding: 4px 8px 4px 22px;
      border-radius: 6px;
      background: var(--sb-well);
    }
  `,
})
export class AddressList {
  readonly addresses = input.required<readonly string[]>();
}
