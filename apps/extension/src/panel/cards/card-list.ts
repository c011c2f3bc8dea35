import { ChangeDetectionStrategy, Component, computed, effect, inject, input, viewChildren } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { RefusalNotice } from '@sitebridge/ui';
import type { WaitingCard } from '../panel-state';
import { ApprovalCard } from './approval-card';
import { CardCommands } from './card-commands';
import { choiceOf } from './shortcuts';

@Component({
  selector: 'sb-card-list',
  imports: [ApprovalCard, MatButton, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '(document:keydown)': 'answerByShortcut($event)' },
  template: `
    <p class="cdk-visually-hidden" aria-live="polite">{{ announcement() }}</p>
    @for (card of cards(); track card.actionId) {
      <sb-approval-card [card]="card" [first]="$first" />
    }
    @if (refusal()) {
      <div class="toast card stack tight">
        <sb-refusal [refusal]="refusal()" />
        <button matButton (click)="refusal.set(null)">Dismiss</button>
      </div>
    }
  `,
  styles: `
    sb-approval-card {
      display: block;
      margin-bottom: 12px;
    }
    .toast {
      position: fixed;
      inset: auto 12px 12px;
      z-index: 2;
      padding: 6px;
      box-shadow: 0 6px 24px #0004;
    }
  `,
})
export class CardList {
  readonly cards = input.required<readonly WaitingCard[]>();

  private readonly shown = viewChildren(ApprovalCard);
  protected readonly refusal = inject(CardCommands).refusal;
  private readonly anyWaiting = computed(() => this.cards().length > 0);
  protected readonly announcement = computed(() =>
    this.anyWaiting() ? `Requests waiting for you: ${this.cards().length}` : '',
  );

  constructor() {
    // A first card would otherwise arrive out of sight, above a long list of sites.
    effect(() => {
      if (this.anyWaiting()) window.scrollTo({ top: 0 });
    });
  }

  protected async answerByShortcut(event: KeyboardEvent): Promise<void> {
    // A held Enter would otherwise press a locked button as soon as its lock ends.
    if (event.repeat && event.key === 'Enter') event.preventDefault();
    const choice = choiceOf(event);
    const card = this.shown().find((shown) => shown.hasFocus()) ?? this.shown()[0];
    if (!choice || !card) return;
    // The focused button must not be pressed as well.
    event.preventDefault();
    await card.answers().answerByShortcut(choice);
  }
}
