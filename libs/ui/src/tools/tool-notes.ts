import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { PlainText } from '../plain-text';

/** What discovery or an import has left out, and why. */
@Component({
  selector: 'sb-tool-notes',
  imports: [PlainText],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[style.display]': 'notes().length ? "block" : "none"' },
  template: `
    <details class="small" [open]="open()">
      <summary>What was left out</summary>
      <ul tabindex="0" aria-label="What was left out">
        @for (note of notes(); track $index) {
          <li><bdi [sbText]="note"></bdi></li>
        }
      </ul>
    </details>
  `,
  styles: `
    ul {
      max-height: 15em;
      margin-top: 4px;
      padding-inline-start: 18px;
      overflow-y: auto;
      scrollbar-width: thin;
    }
  `,
})
export class ToolNotes {
  readonly notes = input.required<readonly string[]>();
  readonly open = input(false);
}
