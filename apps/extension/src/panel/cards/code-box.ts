import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { codeLines, counted, splitLines } from './code-lines';

/** A script in full. It has no scrolling of its own, so the card's buttons come only after its last line. */
@Component({
  selector: 'sb-code-box',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack tight' },
  template: `
    <p class="eyebrow">{{ size() }}</p>
    <div class="code mono" role="group" aria-label="Script" translate="no">
      @for (line of shown(); track line.number) {
        <span class="number" aria-hidden="true" [attr.data-number]="line.number"></span>
        <div class="line">
          @for (part of line.parts; track $index) {
            @if (part.standsIn) {
              <mark [textContent]="part.text"></mark>
            } @else {
              <span [textContent]="part.text"></span>
            }
          }
        </div>
      }
    </div>
  `,
  styles: `
    .code {
      display: grid;
      grid-template-columns: auto minmax(0, 1fr);
      column-gap: 8px;
      padding: 6px 8px;
      border-radius: 6px;
      background: var(--sb-well);
      font-size: 0.75rem;
      font-variant-ligatures: none;
    }
    .number::before {
      content: attr(data-number);
      display: block;
      color: var(--sb-muted);
      text-align: end;
    }
    .line {
      white-space: break-spaces;
      overflow-wrap: anywhere;
      tab-size: 2;
      /* In the order in which it runs, even where it has right-to-left letters. */
      direction: ltr;
      unicode-bidi: bidi-override;
    }
    mark {
      padding-inline: 3px;
      border-radius: 3px;
      background: var(--sb-warn);
      color: var(--sb-card);
    }
  `,
})
export class CodeBox {
  readonly code = input.required<string>();

  private readonly lines = computed(() => splitLines(this.code()));
  protected readonly shown = computed(() => codeLines(this.lines()));
  protected readonly size = computed(
    () => `${counted(this.lines().length, 'line')}, ${counted(this.code().length, 'character')}`,
  );
}
