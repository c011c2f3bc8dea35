import { ChangeDetectionStrategy, Component, input, output } from '@angular/core';
import { Icon, Notice, PlainText } from '@sitebridge/ui';
import type { CardStep } from '../../shared/stored';
import { AddressList } from './address-list';
import { ChangedRows } from './changed-rows';
import { CodeBox } from './code-box';
import { FormFields } from './form-fields';
import { ValueBox } from './value-box';

@Component({
  selector: 'sb-step-details',
  imports: [AddressList, ChangedRows, CodeBox, FormFields, Icon, Notice, PlainText, ValueBox],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack', '[class.compact]': 'compact()' },
  templateUrl: './step-details.component.html',
  styles: `
    :host {
      gap: 8px;
    }
    :host(.compact) {
      gap: 4px;
    }
    :host(.compact) h2 {
      font-size: 0.875rem;
      line-height: 20px;
    }
    .change {
      display: flex;
      align-items: start;
      gap: 4px;
    }
    .change sb-value-box {
      flex: 1;
      min-width: 0;
    }
    .change sb-icon {
      margin-top: 6px;
      color: var(--sb-muted);
    }
    .cdk-visually-hidden {
      inset: auto;
    }
  `,
})
export class StepDetails {
  readonly step = input.required<CardStep>();
  /** One of several, so it takes as few lines as it can. */
  readonly compact = input.required<boolean>();
  readonly picked = output<File | undefined>();
}
