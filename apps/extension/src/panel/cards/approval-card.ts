import { ChangeDetectionStrategy, Component, computed, ElementRef, inject, input, viewChild } from '@angular/core';
import { plainText } from '@sitebridge/policy';
import type { Effect } from '@sitebridge/protocol';
import { Countdown, Icon, Notice, PlainText, RefusalNotice, type IconName, type Tone } from '@sitebridge/ui';
import type { WaitingCard } from '../panel-state';
import { CardAnswers } from './card-answers';
import { PickedFiles } from './picked-files';
import { StepDetails } from './step-details';

interface Heading {
  readonly tone: Tone;
  readonly icon: IconName;
  readonly text: string;
}

const HANDOVER: Heading = { tone: 'brand', icon: 'person', text: 'Asks you to take over' };
const HEADINGS: Readonly<Record<Effect, Heading>> = {
  read: { tone: 'brand', icon: 'info', text: 'Reads the page' },
  move: { tone: 'brand', icon: 'arrow', text: 'Moves around the site' },
  edit: { tone: 'brand', icon: 'edit', text: 'Edits the page' },
  commit: { tone: 'warn', icon: 'info', text: 'May change the site' },
  risky: { tone: 'bad', icon: 'alert', text: 'Risky: hard to undo' },
};

@Component({
  selector: 'sb-approval-card',
  imports: [CardAnswers, Countdown, Icon, Notice, PlainText, RefusalNotice, StepDetails],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './approval-card.component.html',
  styleUrl: './approval-card.css',
})
export class ApprovalCard {
  readonly card = input.required<WaitingCard>();
  readonly first = input.required<boolean>();
  readonly answers = viewChild.required(CardAnswers);

  private readonly element = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
  protected readonly files = new PickedFiles(computed(() => this.card().steps));
  protected readonly heading = computed(() =>
    this.card().handover === undefined ? HEADINGS[this.card().effect] : HANDOVER,
  );
  /** First on the card, where neither a long script nor a long address can push it out of sight. */
  protected readonly scriptWarning = computed(() => this.card().steps.find(({ code }) => code !== undefined)?.warning);
  /** Left out where the step's own heading gives it. */
  protected readonly toolName = computed(() => {
    const { tool, steps } = this.card();
    return tool && !steps[0]?.verb.endsWith(` ${tool.name}`) ? tool.name : undefined;
  });
  protected readonly anyUnseen = computed(() => this.card().steps.some(({ unseen }) => unseen));
  protected readonly label = computed(() => plainText(`Approval for ${this.card().connection} on ${this.card().site}`));

  hasFocus(): boolean {
    return this.element.contains(document.activeElement);
  }
}
