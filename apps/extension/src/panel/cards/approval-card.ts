import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { plainText } from '@sitebridge/policy';
import type { Effect } from '@sitebridge/protocol';
import { Countdown, Icon, PlainText, type IconName, type Tone } from '@sitebridge/ui';
import { requestAccess } from '../host-access';
import type { WaitingCard } from '../panel-state';
import { Steady } from '../steady';
import { CardCommands } from './card-commands';
import { StepDetails } from './step-details';

const EFFECT_WORDS: Readonly<Record<Effect, { tone: Tone; icon: IconName; text: string }>> = {
  read: { tone: 'brand', icon: 'info', text: 'Reads the page' },
  move: { tone: 'brand', icon: 'arrow', text: 'Moves around the site' },
  edit: { tone: 'brand', icon: 'edit', text: 'Edits the page' },
  commit: { tone: 'warn', icon: 'info', text: 'May change the site' },
  risky: { tone: 'bad', icon: 'alert', text: 'Risky: hard to undo' },
};

@Component({
  selector: 'sb-approval-card',
  imports: [Countdown, Icon, MatButton, PlainText, Steady, StepDetails],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './approval-card.component.html',
  styleUrl: './approval-card.css',
})
export class ApprovalCard {
  readonly card = input.required<WaitingCard>();

  private readonly commands = inject(CardCommands);
  protected readonly decided = signal(false);
  protected readonly effect = computed(() => EFFECT_WORDS[this.card().effect]);
  protected readonly label = computed(() => plainText(`Approval for ${this.card().connection} on ${this.card().site}`));

  protected async decide(command: 'approve' | 'decline'): Promise<void> {
    // The buttons are disabled only at the next render, and a second click can come before it.
    if (this.decided()) return;
    this.decided.set(true);
    // If Chrome withholds them, the worker finds that out and says so to the AI app.
    if (command === 'approve') await requestAccess(this.card().origins ?? []);
    this.decided.set(await this.commands.send(command, this.card().actionId));
  }

  protected async extend(): Promise<void> {
    await this.commands.send('extend', this.card().actionId);
  }
}
