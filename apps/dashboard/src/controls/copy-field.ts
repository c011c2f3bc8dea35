import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { PlainText } from '@sitebridge/ui';
import { CopyButton } from './copy-button';

@Component({
  selector: 'sb-copy-field',
  imports: [CopyButton, PlainText],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'group', '[attr.aria-label]': 'label()' },
  template: `
    <div class="grow">
      <div class="eyebrow">{{ label() }}</div>
      <bdi class="mono" [class.large]="large()" [sbText]="text()"></bdi>
    </div>
    <sb-copy-button [text]="text()" [what]="label().toLowerCase()" />
  `,
  styles: `
    :host {
      display: flex;
      align-items: center;
      gap: 8px;
      padding: 8px 4px 8px 12px;
      border-radius: 8px;
      background: var(--sb-well);
    }
    bdi {
      user-select: all;
    }
    .large {
      font-size: 1.5rem;
      font-weight: 600;
      letter-spacing: 0.12em;
      line-height: 1.3;
    }
  `,
})
export class CopyField {
  readonly label = input.required<string>();
  readonly text = input.required<string>();
  readonly large = input(false);
}
