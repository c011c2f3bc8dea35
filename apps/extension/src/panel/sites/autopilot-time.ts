import { ChangeDetectionStrategy, Component, input, output } from '@angular/core';
import { LIMITS } from '@sitebridge/protocol';
import { Notice } from '@sitebridge/ui';

const MINUTE_MS = 60_000;
const USUAL_MINUTES = LIMITS.grantMs / MINUTE_MS;
const CHOICES = [1, 5, USUAL_MINUTES, 30, 60, LIMITS.maxAutopilotMs / MINUTE_MS];

export function minutesLeft(until: number): number {
  return (until - Date.now()) / MINUTE_MS;
}

/** The choice to show for an Autopilot that ends at `until`, or that is not on. */
export function choiceFor(until: number | undefined): number {
  return (until && CHOICES.find((minutes) => minutes >= minutesLeft(until))) || USUAL_MINUTES;
}

@Component({
  selector: 'sb-autopilot-time',
  imports: [Notice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <sb-notice tone="warn">
      <p>
        An AI app can type, press and send here <b>without asking you</b>. Only risky steps, such as paying or deleting,
        still ask.
      </p>
      <label class="row">
        Ends after
        <select class="field" #select (change)="chosen.emit(+select.value)">
          @for (choice of choices; track choice) {
            <option [value]="choice" [selected]="choice === minutes()">{{ inWords(choice) }}</option>
          }
        </select>
      </label>
    </sb-notice>
  `,
  styles: `
    :host {
      margin-top: 4px;
    }
    select {
      font-weight: 400;
    }
    label {
      margin-top: 8px;
      font-weight: 600;
    }
  `,
})
export class AutopilotTime {
  readonly minutes = input.required<number>();
  readonly chosen = output<number>();

  protected readonly choices = CHOICES;

  protected inWords(minutes: number): string {
    const [count, unit] = minutes % 60 ? [minutes, 'minute'] : [minutes / 60, 'hour'];
    return `${count} ${unit}${count === 1 ? '' : 's'}`;
  }
}
