import { ChangeDetectionStrategy, Component, computed, inject, input, linkedSignal, signal } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { MatSlideToggle } from '@angular/material/slide-toggle';
import { LIMITS, refuse, type Refusal } from '@sitebridge/protocol';
import { RefusalNotice, ToolEntry, type ListedTool } from '@sitebridge/ui';
import { sendCommand } from '../send-command';
import { Guarded } from '../steady';
import { ToolState } from './tool-state';

const TOO_MANY = refuse('too_large', `A site can have ${LIMITS.pinnedTools} pinned tools. Unpin one first.`);

@Component({
  selector: 'sb-tool-row',
  imports: [Guarded, MatButton, MatSlideToggle, RefusalNotice, ToolEntry],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <sb-tool-entry sbGuarded [tool]="tool()">
      <mat-slide-toggle
        sbToolState
        hideIcon
        [aria-label]="tool().name"
        [checked]="wanted()"
        (change)="enable($event.checked)"
      />
      <div class="row">
        <p class="grow muted">AI apps see a pinned tool without searching.</p>
        <button matButton="outlined" (click)="pin()">{{ tool().pinned ? 'Unpin' : 'Pin' }}</button>
      </div>
    </sb-tool-entry>
    <sb-refusal [refusal]="refusal()" />
  `,
})
export class ToolRow {
  readonly siteId = input.required<string>();
  readonly tool = input.required<ListedTool>();

  private readonly state = inject(ToolState);
  private readonly stored = computed(() => this.tool().enabled);
  protected readonly wanted = linkedSignal(this.stored);
  protected readonly refusal = signal<Refusal | null>(null);

  protected async enable(on: boolean): Promise<void> {
    this.wanted.set(on);
    const hashes = [this.tool().hash];
    this.refusal.set(await sendCommand({ command: 'enable_tools', siteId: this.siteId(), hashes, on }));
    if (this.refusal()) this.wanted.set(this.stored());
  }

  protected async pin(): Promise<void> {
    const [siteId, { name, pinned }] = [this.siteId(), this.tool()];
    // The gateway keeps the limit, but its answer to a pin does not come back here.
    const full = !pinned && this.state.toolsOf(siteId).filter((tool) => tool.pinned).length >= LIMITS.pinnedTools;
    this.refusal.set(full ? TOO_MANY : await sendCommand({ command: 'pin_tool', siteId, name, pinned: !pinned }));
  }
}
