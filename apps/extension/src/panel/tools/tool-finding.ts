import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { Attempt, counted, RefusalNotice } from '@sitebridge/ui';
import { sendCommand } from '../send-command';
import { Guarded } from '../steady';
import { ToolState } from './tool-state';

/** How many tools have been found, and the way to find more without Learn. */
@Component({
  selector: 'sb-tool-finding',
  imports: [Guarded, MatButton, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <div class="row heading" sbGuarded>
      <p class="grow small" aria-live="polite">{{ found() }}</p>
      <button matButton (click)="findApi()">Look for an API</button>
    </div>
    <sb-refusal [refusal]="attempt.refusal()" />
  `,
  styles: `
    :host {
      margin-block: -6px;
    }
  `,
})
export class ToolFinding {
  readonly siteId = input.required<string>();

  private readonly state = inject(ToolState);
  protected readonly attempt = new Attempt();
  protected readonly found = computed(() => {
    const { length } = this.state.toolsOf(this.siteId()).filter(({ source }) => source !== 'recording');
    return length ? `${counted(length, 'tool')} found` : 'No tools found yet';
  });

  protected async findApi(): Promise<void> {
    await this.attempt.run(() => sendCommand({ command: 'find_api', siteId: this.siteId() }));
  }
}
