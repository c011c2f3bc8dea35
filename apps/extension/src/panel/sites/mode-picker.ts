import { ChangeDetectionStrategy, Component, input, model } from '@angular/core';
import { MatRadioModule } from '@angular/material/radio';
import { MODE_LABELS, MODES, type Mode } from '@sitebridge/protocol';

const MEANINGS: Readonly<Record<Mode, string>> = {
  read_only: 'Reads and follows links. Never types or presses.',
  strict: 'Reads freely. Asks before all else, even scrolling.',
  ask: 'Reads and follows links. Asks before it types or presses.',
  autopilot: 'Changes things unasked, for a set time.',
};

@Component({
  selector: 'sb-mode-picker',
  imports: [MatRadioModule],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <mat-radio-group aria-label="Mode" [class.compact]="compact()" [value]="mode()">
      @for (option of modes; track option) {
        <mat-radio-button
          [value]="option"
          [aria-label]="labels[option]"
          [aria-describedby]="button.id + '-meaning'"
          (change)="mode.set(option)"
          #button
        >
          <strong>{{ labels[option] }}</strong>
          <div class="muted small" [id]="button.id + '-meaning'" [hidden]="compact()">{{ meanings[option] }}</div>
        </mat-radio-button>
      }
    </mat-radio-group>
    @if (compact()) {
      <p class="muted small">{{ meanings[mode()] }}</p>
    }
  `,
  styles: `
    mat-radio-group {
      display: grid;
      gap: 8px;
      margin: 4px 0 4px -8px;
    }
    .compact {
      grid-template-columns: 1fr 1fr;
      gap: 0 12px;
      margin-block: -4px -2px;
    }
    .compact strong {
      font-weight: 400;
    }
  `,
})
export class ModePicker {
  readonly mode = model.required<Mode>();
  /** Names alone, explaining only the chosen mode. */
  readonly compact = input.required<boolean>();

  protected readonly modes = MODES;
  protected readonly labels = MODE_LABELS;
  protected readonly meanings = MEANINGS;
}
