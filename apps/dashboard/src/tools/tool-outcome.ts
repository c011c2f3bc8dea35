import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import type { ActionState, ToolOutcome } from '@sitebridge/protocol';
import { Notice, PlainText, type StatusLabel } from '@sitebridge/ui';

const STATES: Readonly<Record<ActionState, StatusLabel>> = {
  approval_required: { tone: 'brand', text: "It goes ahead once its card in Chrome's side panel is approved." },
  running: { tone: 'brand', text: 'Still running.' },
  completed: { tone: 'good', text: 'Completed.' },
  failed: { tone: 'bad', text: 'Failed.' },
  declined: { tone: 'neutral', text: 'Declined.' },
  expired: { tone: 'warn', text: 'Its card has expired.' },
  unknown: { tone: 'warn', text: 'The outcome is unknown. Look at the site before trying again.' },
};

@Component({
  selector: 'sb-tool-outcome',
  imports: [Notice, PlainText],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'alert' },
  template: `
    @let state = states[outcome().state];
    <sb-notice [tone]="state.tone">
      <strong>{{ state.text }}</strong>
      @if (outcome().refusal; as refusal) {
        <p><bdi [sbText]="refusal.message"></bdi></p>
      }
      @for (note of outcome().notes; track $index) {
        <p><bdi [sbText]="note"></bdi></p>
      }
    </sb-notice>
  `,
})
export class ToolOutcomeNotice {
  readonly outcome = input.required<ToolOutcome>();

  protected readonly states = STATES;
}
