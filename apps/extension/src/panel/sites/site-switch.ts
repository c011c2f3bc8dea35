import { ChangeDetectionStrategy, Component, computed, input, linkedSignal, signal, viewChild } from '@angular/core';
import { MatSlideToggle } from '@angular/material/slide-toggle';
import { SWITCH_LABELS, type Refusal, type Switch } from '@sitebridge/protocol';
import { RefusalNotice } from '@sitebridge/ui';
import { isOn, type PanelSite } from '../panel-state';
import { sendCommand } from '../send-command';
import { Guarded } from '../steady';

/** One of a site's switches. Its content says what it means. */
@Component({
  selector: 'sb-site-switch',
  imports: [Guarded, MatSlideToggle, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <div class="row" sbGuarded>
      <label class="grow" [for]="id() + '-button'">{{ label() }}</label>
      <mat-slide-toggle
        hideIcon
        [id]="id()"
        [aria-label]="label()"
        [aria-describedby]="id() + '-meaning'"
        [checked]="wanted()"
        [disabled]="disabled() && !wanted()"
        (change)="set($event.checked)"
      />
    </div>
    <p class="muted small" [id]="id() + '-meaning'"><ng-content /></p>
    <sb-refusal [refusal]="refusal()" />
  `,
  styles: `
    :host {
      display: grid;
      gap: 2px;
    }
    label {
      font-weight: 600;
    }
  `,
})
export class SiteSwitch {
  readonly site = input.required<PanelSite>();
  readonly name = input.required<Switch>();
  /** It can still be switched off. */
  readonly disabled = input(false);

  private readonly toggle = viewChild.required(MatSlideToggle);
  protected readonly id = computed(() => `${this.name()}-${this.site().id}`);
  protected readonly label = computed(() => SWITCH_LABELS[this.name()]);
  private readonly stored = computed(() => isOn(this.site(), this.name()));
  protected readonly wanted = linkedSignal(this.stored);
  protected readonly refusal = signal<Refusal | null>(null);

  /** For a button that goes away once it is pressed, and would take the focus with it. */
  async switchOn(): Promise<void> {
    this.toggle().focus();
    await this.set(true);
  }

  protected async set(on: boolean): Promise<void> {
    this.wanted.set(on);
    this.refusal.set(await sendCommand({ command: 'switch', siteId: this.site().id, name: this.name(), on }));
    if (this.refusal()) this.wanted.set(this.stored());
  }
}
