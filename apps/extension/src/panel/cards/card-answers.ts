import {
  ChangeDetectionStrategy,
  Component,
  computed,
  effect,
  ElementRef,
  inject,
  input,
  signal,
  viewChild,
} from '@angular/core';
import { MatButton } from '@angular/material/button';
import { isRefusal, LIMITS } from '@sitebridge/protocol';
import { requestAccess } from '../host-access';
import type { WaitingCard } from '../panel-state';
import { Steady } from '../steady';
import { CardCommands } from './card-commands';
import type { PickedFiles } from './picked-files';
import { SHORTCUTS, type Choice } from './shortcuts';

@Component({
  selector: 'sb-card-answers',
  imports: [MatButton],
  changeDetection: ChangeDetectionStrategy.OnPush,
  hostDirectives: [Steady],
  templateUrl: './card-answers.component.html',
  styleUrl: './card-answers.css',
})
export class CardAnswers {
  readonly card = input.required<WaitingCard>();
  readonly files = input.required<PickedFiles>();
  /** Whether shortcuts act on this card while no card has the focus. */
  readonly first = input.required<boolean>();

  private readonly commands = inject(CardCommands);
  private readonly steady = inject(Steady);
  private readonly approveButton = viewChild.required<string, ElementRef<HTMLElement>>('approveButton', {
    read: ElementRef,
  });

  protected readonly shortcuts = SHORTCUTS;
  protected readonly limits = LIMITS;
  protected readonly reason = signal('');
  protected readonly decided = signal(false);
  protected readonly locked = computed(() => this.decided() || !this.steady.settled());
  protected readonly barred = computed(() => this.locked() || this.files().missing() || !!this.files().excess());

  constructor() {
    // Either can change what a key or a click does, without moving the buttons.
    const meaning = computed(() => [this.first(), this.card().grantable].join());
    effect(() => {
      meaning();
      this.steady.unsettle();
    });
  }

  async answerByShortcut(choice: Choice): Promise<void> {
    if (choice === 'decline') return this.decline();
    // The button comes after the last step, so a card that is out of sight, or not read to its end, is shown first.
    const button = this.approveButton().nativeElement;
    const { top, bottom } = button.getBoundingClientRect();
    return top < 0 || bottom > window.innerHeight ? button.focus() : this.approve();
  }

  /** The buttons stay focusable while they are locked, so each answer checks the lock itself. */
  protected async approve(grant = false): Promise<void> {
    if (this.barred()) return;
    this.decided.set(true);
    const { actionId, origins = [] } = this.card();
    // If Chrome withholds them, the worker finds that out and says so to the AI app.
    const [files] = await Promise.all([this.files().read(), requestAccess(origins)]);
    if (isRefusal(files)) this.commands.refusal.set(files);
    this.decided.set(!isRefusal(files) && (await this.commands.send({ command: 'approve', actionId, grant, files })));
  }

  protected async decline(): Promise<void> {
    if (!this.locked()) await this.sendDecline();
  }

  /** What is typed in a card's own field is meant for that card, wherever it has moved. */
  protected async declineFromField(event: Event): Promise<void> {
    const { repeat, isComposing } = event as KeyboardEvent;
    if (!repeat && !isComposing && !this.decided()) await this.sendDecline();
  }

  protected async send(command: 'extend' | 'reveal'): Promise<void> {
    await this.commands.send({ command, actionId: this.card().actionId });
  }

  private async sendDecline(): Promise<void> {
    this.decided.set(true);
    const { actionId } = this.card();
    this.decided.set(await this.commands.send({ command: 'decline', actionId, reason: this.reason() }));
  }
}
