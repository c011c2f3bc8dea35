import { ChangeDetectionStrategy, Component, computed, effect, inject, input } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { RefusalNotice } from '@sitebridge/ui';
import type { WaitingCard } from '../panel-state';
import { ApprovalCard } from './approval-card';
import { CardCommands } from './card-commands';

@Component({
  selector: 'sb-card-list',
  imports: [ApprovalCard, MatButton, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <p class="cdk-visually-hidden" aria-live="polite">{{ announcement() }}</p>
    @for (card of cards(); track card.actionId) {
      <sb-approval-card [card]="card" />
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
}
