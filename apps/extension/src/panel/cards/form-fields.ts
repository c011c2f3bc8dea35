import { NgTemplateOutlet } from '@angular/common';
import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { PlainText } from '@sitebridge/ui';
import type { CardField } from '../../shared/stored';
import { ValueBox } from './value-box';

@Component({
  selector: 'sb-form-fields',
  imports: [NgTemplateOutlet, PlainText, ValueBox],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack tight small' },
  template: `
    <h3 class="eyebrow">The form sends</h3>
    @if (changed().length) {
      <ng-container *ngTemplateOutlet="list; context: { $implicit: changed() }" />
    }
    @if (unchanged().length; as count) {
      <details>
        <summary>{{ count }} unchanged {{ count === 1 ? 'field' : 'fields' }}</summary>
        <ng-container *ngTemplateOutlet="list; context: { $implicit: unchanged() }" />
      </details>
    }

    <ng-template #list let-fields>
      <dl>
        @for (field of fields; track $index) {
          <dt>
            <bdi class="grow" [sbText]="field.name"></bdi>
            @if (field.changed) {
              <span class="tag tone-brand">Changed</span>
            }
          </dt>
          <dd><sb-value-box [value]="field.value" [changed]="field.changed" /></dd>
        }
      </dl>
    </ng-template>
  `,
  styles: `
    dt {
      display: flex;
      align-items: baseline;
      gap: 8px;
      margin-bottom: 3px;
    }
    dd,
    [open] summary {
      margin-bottom: 6px;
    }
  `,
})
export class FormFields {
  readonly fields = input.required<readonly CardField[]>();

  protected readonly changed = computed(() => this.fields().filter((field) => field.changed));
  protected readonly unchanged = computed(() => this.fields().filter((field) => !field.changed));
}
