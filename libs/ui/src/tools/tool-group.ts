import { NgTemplateOutlet } from '@angular/common';
import { ChangeDetectionStrategy, Component, computed, input, linkedSignal, type TemplateRef } from '@angular/core';
import { MatButton } from '@angular/material/button';
import type { ListedTool } from './tool-search';

const PAGE_SIZE = 10;

/** Tools under a heading, a page at a time. */
@Component({
  selector: 'sb-tool-group',
  imports: [MatButton, NgTemplateOutlet],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'group', class: 'stack tight', '[attr.aria-label]': 'heading()' },
  template: `
    <div class="row">
      <h3 class="eyebrow grow">{{ heading() }} · {{ tools().length.toLocaleString('en') }}</h3>
      <!-- Above the rows, whose heights differ, so that the buttons stay under the pointer from page to page. -->
      @if (last() > 0) {
        <div class="pages small muted">
          <button matButton aria-label="Previous page" disabledInteractive [disabled]="!page()" (click)="turn(-1)">
            ‹
          </button>
          <span aria-live="polite">{{ page() + 1 }} of {{ last() + 1 }}</span>
          <button matButton aria-label="Next page" disabledInteractive [disabled]="page() === last()" (click)="turn(1)">
            ›
          </button>
        </div>
      }
    </div>
    <ng-content />
    <ul>
      @for (tool of shown(); track tool[identity()]) {
        <li><ng-container *ngTemplateOutlet="row(); context: { $implicit: tool }" /></li>
      }
    </ul>
  `,
  styles: `
    ul {
      list-style: none;
    }
    .pages {
      display: flex;
      align-items: center;
      font-variant-numeric: tabular-nums;
    }
    button {
      min-width: 32px;
      height: 28px;
      font-size: 1.25rem;
    }
  `,
})
export class ToolGroup {
  readonly heading = input.required<string>();
  readonly tools = input.required<readonly ListedTool[]>();
  readonly row = input.required<TemplateRef<unknown>>();
  readonly identity = input.required<'name' | 'hash'>();
  /** A new search starts at the first page. */
  readonly search = input.required<string>();

  private readonly wanted = linkedSignal({ source: this.search, computation: () => 0 });
  protected readonly last = computed(() => Math.ceil(this.tools().length / PAGE_SIZE) - 1);
  protected readonly page = computed(() => Math.max(0, Math.min(this.wanted(), this.last())));
  protected readonly shown = computed(() => this.tools().slice(this.page() * PAGE_SIZE, (this.page() + 1) * PAGE_SIZE));

  protected turn(by: number): void {
    this.wanted.set(this.page() + by);
  }
}
