import { ChangeDetectionStrategy, Component, inject } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { MAT_DIALOG_DATA, MatDialogModule, MatDialogRef } from '@angular/material/dialog';
import { Attempt, PlainText, RefusalNotice } from '@sitebridge/ui';
import { GatewayApi } from '../gateway/gateway-api';

const CONSEQUENCES = {
  site: 'AI apps lose the site at once, and its waiting requests end. You stay signed in to it in Chrome.',
  connection: 'The AI app that uses this connection is cut off at once, from each of its sites.',
  browser: 'It is unpaired at once. Its sites stay here, and have to be allowed again in a paired browser.',
  tool: 'AI apps lose the tool at once. Nothing changes on the site itself.',
} as const;

export interface Removal {
  readonly kind: keyof typeof CONSEQUENCES;
  /** For a tool, that of its site. */
  readonly id: string;
  readonly name: string;
}

@Component({
  selector: 'sb-remove-dialog',
  imports: [MatButton, MatDialogModule, PlainText, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <h2 mat-dialog-title>Remove “<bdi [sbText]="removal.name"></bdi>”?</h2>
    <mat-dialog-content>
      <div class="stack">
        <p>{{ consequence }}</p>
        <sb-refusal [refusal]="removing.refusal()" />
      </div>
    </mat-dialog-content>
    <mat-dialog-actions>
      <button matButton class="quiet" mat-dialog-close>Cancel</button>
      <button matButton="filled" class="danger" (click)="remove()">Remove</button>
    </mat-dialog-actions>
  `,
})
export class RemoveDialog {
  private readonly api = inject(GatewayApi);
  private readonly dialog = inject(MatDialogRef);

  protected readonly removal = inject<Removal>(MAT_DIALOG_DATA);
  protected readonly consequence = CONSEQUENCES[this.removal.kind];
  protected readonly removing = new Attempt();

  protected async remove(): Promise<void> {
    const { kind, id, name } = this.removal;
    const removed = await this.removing.run(() =>
      kind === 'tool' ? this.api.removeTool(id, name) : this.api.remove(kind, id),
    );
    if (removed !== undefined) this.dialog.close();
  }
}
