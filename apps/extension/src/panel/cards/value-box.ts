import {
  afterNextRender,
  ChangeDetectionStrategy,
  Component,
  DestroyRef,
  ElementRef,
  inject,
  input,
  signal,
  viewChild,
} from '@angular/core';
import { PlainText } from '@sitebridge/ui';

/** A value in full. A long one scrolls and says so, since overlay scrollbars give no sign of it. */
@Component({
  selector: 'sb-value-box',
  imports: [PlainText],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <div #box class="box" [class.changed]="changed()" [attr.tabindex]="overflows() ? 0 : null">
      @if (value().trim()) {
        <bdi [sbText]="value()"></bdi>
      } @else {
        <em class="muted">{{ value() ? 'only white space' : 'empty' }}</em>
      }
    </div>
    @if (overflows()) {
      <p class="eyebrow">Scroll to read all {{ value().length.toLocaleString('en') }} characters</p>
    }
  `,
  styles: `
    .box {
      max-height: 9.75em;
      overflow-y: auto;
      padding: 4px 8px;
      border-radius: 6px;
      background: var(--sb-well);
      scrollbar-width: thin;
    }
    .changed {
      background: var(--sb-brand-soft);
    }
    p {
      margin-top: 2px;
    }
  `,
})
export class ValueBox {
  readonly value = input.required<string>();
  readonly changed = input(false);

  private readonly box = viewChild.required<ElementRef<HTMLElement>>('box');
  protected readonly overflows = signal(false);

  constructor() {
    const observer = new ResizeObserver(() => {
      const { scrollHeight, clientHeight } = this.box().nativeElement;
      this.overflows.set(scrollHeight > clientHeight);
    });
    afterNextRender(() => observer.observe(this.box().nativeElement));
    inject(DestroyRef).onDestroy(() => observer.disconnect());
  }
}
