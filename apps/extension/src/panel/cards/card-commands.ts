import { Injectable, signal } from '@angular/core';
import type { PanelCommand, Refusal } from '@sitebridge/protocol';
import { sendCommand } from '../send-command';

@Injectable({ providedIn: 'root' })
export class CardCommands {
  /** Kept apart from the cards, since the usual reason for a refusal is that its card has just ended. */
  readonly refusal = signal<Refusal | null>(null);

  /** Whether the worker accepted the command. */
  async send(command: Extract<PanelCommand, { actionId: string }>): Promise<boolean> {
    const refusal = await sendCommand(command);
    this.refusal.set(refusal);
    return !refusal;
  }
}
