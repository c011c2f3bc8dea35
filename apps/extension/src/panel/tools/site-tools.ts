import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';
import { MatSlideToggle } from '@angular/material/slide-toggle';
import { PlainText } from '@sitebridge/ui';
import { observeKey } from '../../shared/storage-key';
import { ENABLED_TOOLS, OFFERED_TOOLS } from '../../shared/stored';
import { sendCommand } from '../send-command';

@Component({
  selector: 'sb-site-tools',
  imports: [MatSlideToggle, PlainText],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <details>
      <summary>Site tools</summary>
      @for (tool of tools(); track tool.hash) {
        <div class="row">
          <bdi class="grow mono" [sbText]="tool.name"></bdi>
          <mat-slide-toggle
            hideIcon
            [aria-label]="tool.name"
            [checked]="enabled()?.[siteId()]?.includes(tool.hash)"
            (change)="enable(tool.hash, $event.checked)"
          />
        </div>
      }
    </details>
  `,
})
export class SiteTools {
  readonly siteId = input.required<string>();

  private readonly offered = toSignal(observeKey(OFFERED_TOOLS));
  protected readonly enabled = toSignal(observeKey(ENABLED_TOOLS));
  protected readonly tools = computed(() => this.offered()?.[this.siteId()]?.tools ?? []);

  protected async enable(hash: string, on: boolean): Promise<void> {
    await sendCommand({ command: 'enable_tools', siteId: this.siteId(), hashes: [hash], on });
  }
}
