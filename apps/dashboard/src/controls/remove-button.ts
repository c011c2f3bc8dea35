import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { MatDialog } from '@angular/material/dialog';
import { plainText } from '@sitebridge/policy';
import { RemoveDialog, type Removal } from './remove-dialog';

@Component({
  selector: 'sb-remove-button',
  imports: [MatButton],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <button matButton class="quiet" [attr.aria-label]="label()" (click)="confirm()">
      {{ kind() === 'site' ? 'Remove site' : 'Remove' }}
    </button>
  `,
})
export class RemoveButton {
  readonly kind = input.required<Removal['kind']>();
  readonly item = input.required<Omit<Removal, 'kind'>>();

  private readonly dialogs = inject(MatDialog);
  protected readonly label = computed(() => `Remove ${this.kind()} ${plainText(this.item().name)}`);

  protected confirm(): void {
    const data: Removal = { ...this.item(), kind: this.kind() };
    this.dialogs.open(RemoveDialog, { data, role: 'alertdialog', width: '440px' });
  }
}
