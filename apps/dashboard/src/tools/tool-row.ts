import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { MatDialog, type MatDialogConfig } from '@angular/material/dialog';
import type { SiteToolView } from '@sitebridge/protocol';
import { Attempt, RefusalNotice, ToolEntry } from '@sitebridge/ui';
import { RemoveButton } from '../controls/remove-button';
import { GatewayApi } from '../gateway/gateway-api';
import { EditDialog } from './edit-dialog';
import { TestDialog } from './test-dialog';
import type { ToolTarget } from './tool-target';

@Component({
  selector: 'sb-tool-row',
  imports: [MatButton, RefusalNotice, RemoveButton, ToolEntry],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <sb-tool-entry [tool]="view()">
      <span sbToolState class="tag" [class]="view().enabled ? 'tone-good' : 'tone-neutral'">{{
        view().enabled ? 'On' : 'Off'
      }}</span>
      @if (view().edited) {
        <p class="muted">You have edited or imported it, so learning leaves it alone.</p>
      }
      <div class="row actions">
        <button matButton="tonal" (click)="test()">Test</button>
        <button matButton (click)="edit()">Edit</button>
        <button matButton (click)="pin()">{{ view().pinned ? 'Unpin' : 'Pin' }}</button>
        <sb-remove-button kind="tool" [item]="{ id: siteId(), name: view().name }" />
      </div>
      <sb-refusal [refusal]="pinning.refusal()" />
    </sb-tool-entry>
  `,
  styles: `
    .actions {
      margin-top: 4px;
    }
  `,
})
export class ToolRow {
  readonly siteId = input.required<string>();
  readonly view = input.required<SiteToolView>();

  private readonly api = inject(GatewayApi);
  private readonly dialogs = inject(MatDialog);
  private readonly config = computed((): MatDialogConfig<ToolTarget> => ({
    data: { siteId: this.siteId(), view: this.view() },
    width: '680px',
    maxWidth: '94vw',
  }));
  protected readonly pinning = new Attempt();

  protected test(): void {
    this.dialogs.open(TestDialog, this.config());
  }

  protected edit(): void {
    this.dialogs.open(EditDialog, this.config());
  }

  protected async pin(): Promise<void> {
    await this.pinning.run(() => this.api.pinTool(this.siteId(), this.view().name, !this.view().pinned));
  }
}
