import { ChangeDetectionStrategy, Component, signal } from '@angular/core';
import { FormsModule } from '@angular/forms';
import { MatButton } from '@angular/material/button';
import { MatInputModule } from '@angular/material/input';
import { DEFAULT_PORT } from '@sitebridge/protocol';
import { Attempt, RefusalNotice } from '@sitebridge/ui';
import { sendCommand } from './send-command';

@Component({
  selector: 'sb-pair-form',
  imports: [FormsModule, MatButton, MatInputModule, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <form class="card stack" (ngSubmit)="pair()">
      <div class="stack tight">
        <h2>Pair with your gateway</h2>
        <p class="muted">The dashboard shows the address and a code. So does <code>sitebridge pair</code>.</p>
      </div>
      <mat-form-field>
        <mat-label>Gateway address</mat-label>
        <input matInput name="address" inputmode="url" spellcheck="false" autocomplete="off" [(ngModel)]="address" />
      </mat-form-field>
      <mat-form-field>
        <mat-label>Pairing code</mat-label>
        <input matInput name="code" inputmode="numeric" autocomplete="off" placeholder="8 digits" [(ngModel)]="code" />
      </mat-form-field>
      <sb-refusal [refusal]="pairing.refusal()" />
      <button matButton="filled" disabledInteractive [disabled]="pairing.busy()">Pair Chrome</button>
      <p class="muted small">Pairing gives no access to any site. You allow each one here, afterwards.</p>
    </form>
  `,
  styles: `
    form {
      gap: 18px;
    }
  `,
})
export class PairForm {
  protected readonly address = signal(`http://127.0.0.1:${DEFAULT_PORT}`);
  protected readonly code = signal('');
  protected readonly pairing = new Attempt();

  protected async pair(): Promise<void> {
    // People copy the code in groups, as it is read out.
    const code = this.code().replace(/[\s-]/g, '');
    await this.pairing.run(() => sendCommand({ command: 'pair', address: this.address(), code }));
  }
}
