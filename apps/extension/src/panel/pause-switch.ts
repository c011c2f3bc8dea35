import { ChangeDetectionStrategy, Component, input, linkedSignal, signal } from '@angular/core';
import { MatSlideToggle } from '@angular/material/slide-toggle';
import type { Refusal } from '@sitebridge/protocol';
import { Icon, RefusalNotice } from '@sitebridge/ui';
import { sendCommand } from './send-command';

@Component({
  selector: 'sb-pause-switch',
  imports: [Icon, MatSlideToggle, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack tight', '[class.paused]': 'paused()' },
  template: `
    <div class="row">
      <sb-icon name="pause" />
      <label class="grow" for="pause-button">Pause everything</label>
      <mat-slide-toggle
        id="pause"
        aria-label="Pause everything"
        hideIcon
        [checked]="wanted()"
        (change)="set($event.checked)"
      />
    </div>
    @if (paused()) {
      <p role="alert"><b>Paused.</b> No AI app can read or change anything, on any site, until you switch this off.</p>
    }
    <sb-refusal [refusal]="refusal()" />
  `,
  styles: `
    :host {
      padding: 6px 16px;
      border-block: 1px solid var(--sb-line);
      background: var(--sb-page);
    }
    :host(.paused) {
      --sb-text: var(--sb-card);
      --sb-brand: var(--sb-card);
      --mat-sys-primary: var(--sb-card);
      --mat-sys-on-primary: var(--sb-warn);
      --mat-sys-primary-container: var(--sb-warn);
      --mat-focus-indicator-border-color: var(--sb-card);
      border-color: var(--sb-warn);
      background: var(--sb-warn);
      color: var(--sb-card);
    }
    label {
      font-weight: 600;
      cursor: pointer;
    }
    p {
      margin-bottom: 6px;
    }
  `,
})
export class PauseSwitch {
  readonly paused = input.required<boolean>();

  protected readonly wanted = linkedSignal(this.paused);
  protected readonly refusal = signal<Refusal | null>(null);

  protected async set(paused: boolean): Promise<void> {
    this.wanted.set(paused);
    this.refusal.set(await sendCommand({ command: 'pause', paused }));
    if (this.refusal()) this.wanted.set(this.paused());
  }
}
