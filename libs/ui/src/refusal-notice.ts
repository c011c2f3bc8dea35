import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import type { Refusal } from '@sitebridge/protocol';
import { Notice } from './notice';
import { PlainText } from './plain-text';

@Component({
  selector: 'sb-refusal',
  imports: [Notice, PlainText],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[style.display]': 'refusal() ? "block" : "none"' },
  template: `
    @if (refusal(); as refusal) {
      <sb-notice tone="bad" role="alert"><bdi [sbText]="refusal.message"></bdi></sb-notice>
    }
  `,
})
export class RefusalNotice {
  readonly refusal = input.required<Refusal | null | undefined>();
}
