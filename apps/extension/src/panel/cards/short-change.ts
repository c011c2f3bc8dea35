import { NgTemplateOutlet } from '@angular/common';
import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { PlainText } from '@sitebridge/ui';
import type { CardChange } from '../../shared/stored';

const SHORT_CHARS = 40;

export function isShort({ from = '', to }: CardChange): boolean {
  return [from, to].every((text) => text.length <= SHORT_CHARS && !text.includes('\n'));
}

/** A value before and after, on one line where there is room. */
@Component({
  selector: 'sb-short-change',
  imports: [NgTemplateOutlet, PlainText],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let from = change().from;
    @if (from !== undefined) {
      <span class="muted"><ng-container *ngTemplateOutlet="value; context: { $implicit: from }" /> → </span>
    }
    <span class="new"><ng-container *ngTemplateOutlet="value; context: { $implicit: change().to }" /></span>

    <ng-template #value let-text>
      @if (text.trim()) {
        <bdi [sbText]="text"></bdi>
      } @else {
        <em>{{ text ? 'only white space' : 'empty' }}</em>
      }
    </ng-template>
  `,
  styles: `
    .new {
      padding: 1px 4px;
      border-radius: 4px;
      background: var(--sb-brand-soft);
      box-decoration-break: clone;
    }
  `,
})
export class ShortChange {
  readonly change = input.required<CardChange>();
}
