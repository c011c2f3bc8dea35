import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';

/** The line that unfolds a site's tools. */
@Component({
  selector: 'summary[sbToolsSummary]',
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `<strong>Site tools</strong>&ngsp;<span class="muted small">{{ tally() }}</span>`,
  styles: `
    :host {
      width: auto;
    }
    span {
      margin-inline-start: 6px;
    }
  `,
})
export class ToolsSummary {
  readonly count = input.required<number>();
  readonly enabled = input.required<number>();

  protected readonly tally = computed(() =>
    this.count() ? `${this.enabled().toLocaleString('en')} of ${this.count().toLocaleString('en')} on` : 'None yet',
  );
}
