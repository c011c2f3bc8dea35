import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { FormsModule } from '@angular/forms';
import { MatButton } from '@angular/material/button';
import { MatInputModule } from '@angular/material/input';
import type { SiteView } from '@sitebridge/protocol';
import { Attempt, OriginList, RefusalNotice } from '@sitebridge/ui';
import { Autofocus } from '../controls/autofocus';
import { Disclosure } from '../controls/disclosure';
import { GatewayApi } from '../gateway/gateway-api';
import { splitOrigins } from './split-origins';

@Component({
  selector: 'sb-site-origins',
  imports: [Autofocus, FormsModule, MatButton, MatInputModule, OriginList, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack tight' },
  template: `
    <div class="row heading">
      <h4 class="eyebrow grow">Origins</h4>
      @if (!editing.isOpen()) {
        <button matButton [sbAutofocus]="editing.wasOpened()" (click)="edit()">Edit origins</button>
      }
    </div>
    @if (editing.isOpen()) {
      <form class="stack" spellcheck="false" (ngSubmit)="save()">
        <mat-form-field>
          <mat-label>Allowed origins</mat-label>
          <textarea matInput name="origins" rows="3" [sbAutofocus]="true" [(ngModel)]="typed"></textarea>
          <mat-hint>One a line. An added origin works once you allow it in the side panel.</mat-hint>
        </mat-form-field>
        <sb-refusal [refusal]="saving.refusal()" />
        <div class="row">
          <button matButton="filled" disabledInteractive [disabled]="saving.busy()">Save</button>
          <button matButton type="button" class="quiet" (click)="editing.close()">Cancel</button>
        </div>
      </form>
    } @else {
      <sb-origin-list [origins]="site().origins" [pending]="pending()" pendingLabel="Waiting for the side panel" />
    }
  `,
})
export class SiteOrigins {
  readonly site = input.required<SiteView>();

  private readonly api = inject(GatewayApi);
  protected readonly editing = new Disclosure();
  protected readonly saving = new Attempt();
  protected readonly typed = signal('');
  protected readonly pending = computed(() => {
    const { origins, presence } = this.site();
    return presence ? origins.filter((origin) => !presence.origins.includes(origin)) : [];
  });

  protected edit(): void {
    this.typed.set(this.site().origins.join('\n'));
    this.saving.refusal.set(null);
    this.editing.open();
  }

  protected async save(): Promise<void> {
    const origins = splitOrigins(this.typed());
    if (await this.saving.run(() => this.api.editSite(this.site().id, { origins }))) this.editing.close();
  }
}
