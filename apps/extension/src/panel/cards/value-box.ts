import {
  afterNextRender,
  ChangeDetectionStrategy,
  Component,
  computed,
  DestroyRef,
  ElementRef,
  inject,
  input,
  signal,
  viewChild,
} from '@angular/core';
import { plainText } from '@sitebridge/policy';
import { PlainText } from '@sitebridge/ui';
import type { TextPart } from './differences';

/** A value in full. A long one scrolls and says so, since overlay scrollbars give no sign of it. */
@Component({
  selector: 'sb-value-box',
  imports: [PlainText],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <div #box class="box" [class.changed]="changed()" [attr.tabindex]="overflows() ? 0 : null">
      @if (shownParts(); as parts) {
        <bdi>
          @for (part of parts; track $index) {
            @if (part.differs) {
              <mark [textContent]="part.text"></mark>
            } @else {
              <span [textContent]="part.text"></span>
            }
          }
        </bdi>
      } @else if (value().trim()) {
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
      position: relative;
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
    mark {
      border-radius: 3px;
      background: color-mix(in srgb, var(--sb-bad) 28%, transparent);
      color: inherit;
      font-weight: 600;
    }
    .changed mark {
      background: color-mix(in srgb, var(--sb-brand) 32%, transparent);
    }
    p {
      margin-top: 2px;
    }
  `,
})
export class ValueBox {
  readonly value = input.required<string>();
  readonly changed = input(false);
  /** The same value, with what differs from another. */
  readonly parts = input<readonly TextPart[]>();

  private readonly box = viewChild.required<ElementRef<HTMLElement>>('box');
  protected readonly overflows = signal(false);
  // All in one `bdi`: a `bdi` for each would show the parts of right-to-left text in the wrong order.
  protected readonly shownParts = computed(() =>
    this.value().trim() ? this.parts()?.map((part) => ({ ...part, text: plainText(part.text) })) : undefined,
  );

  constructor() {
    const observer = new ResizeObserver(() => {
      const { scrollHeight, clientHeight } = this.box().nativeElement;
      this.overflows.set(scrollHeight > clientHeight);
    });
    afterNextRender(() => {
      const box = this.box().nativeElement;
      observer.observe(box);
      const mark = box.querySelector('mark');
      if (mark) box.scrollTop = mark.offsetTop - box.clientHeight / 3;
    });
    inject(DestroyRef).onDestroy(() => observer.disconnect());
  }
}
