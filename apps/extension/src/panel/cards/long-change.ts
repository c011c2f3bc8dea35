import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { counted } from '@sitebridge/ui';
import { differences } from './differences';
import { ValueBox } from './value-box';

/** A long text before and after, with what differs marked. */
@Component({
  selector: 'sb-long-change',
  imports: [ValueBox],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack tight' },
  template: `
    <dl class="facts">
      <dt>Now</dt>
      <dd><sb-value-box [value]="from()" [parts]="marked()?.from" /></dd>
      <dt>New</dt>
      <dd><sb-value-box [value]="to()" [parts]="marked()?.to" [changed]="true" /></dd>
    </dl>
    <p class="eyebrow">{{ extent() }}</p>
  `,
  styles: `
    dl {
      grid-template-columns: 2.25em minmax(0, 1fr);
      align-items: start;
    }
    dt {
      padding-top: 4px;
    }
  `,
})
export class LongChange {
  readonly from = input.required<string>();
  readonly to = input.required<string>();

  protected readonly marked = computed(() => differences(this.from(), this.to()));
  protected readonly extent = computed(() => {
    const places = this.marked()?.places;
    if (places === undefined) return 'They differ in too many places to mark';
    return places ? `They differ in ${counted(places, 'marked place')}` : 'They read the same';
  });
}
