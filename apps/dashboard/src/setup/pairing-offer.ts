import { ChangeDetectionStrategy, Component, computed, inject, signal } from '@angular/core';
import { takeUntilDestroyed } from '@angular/core/rxjs-interop';
import { MatButton } from '@angular/material/button';
import type { PairingCode } from '@sitebridge/protocol';
import { Attempt, Clock, Countdown, RefusalNotice } from '@sitebridge/ui';
import { distinctUntilChanged } from 'rxjs';
import { CopyField } from '../controls/copy-field';
import { GatewayApi } from '../gateway/gateway-api';
import { GatewayLink } from '../gateway/gateway-link';

@Component({
  selector: 'sb-pairing-offer',
  imports: [CopyField, Countdown, MatButton, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack tight' },
  template: `
    @let offer = usable();
    @if (offer) {
      <sb-copy-field label="Code" [text]="offer.code" [large]="true" />
    }
    <div class="row">
      <span class="grow muted small">
        @if (offer) {
          <sb-countdown [until]="offer.expiresAt" />
        } @else {
          {{ issuing.busy() ? 'Making a code…' : 'The code has expired.' }}
        }
      </span>
      <button matButton (click)="issue()">New code</button>
    </div>
    <sb-refusal [refusal]="issuing.refusal()" />
  `,
})
export class PairingOffer {
  private readonly api = inject(GatewayApi);
  private readonly clock = inject(Clock);
  private readonly issued = signal<PairingCode | undefined>(undefined);

  protected readonly issuing = new Attempt();
  protected readonly usable = computed(() => {
    const offer = this.issued();
    return offer && offer.expiresAt > this.clock.now() ? offer : undefined;
  });

  constructor() {
    // A code lives in the gateway's memory, so a restart ends it.
    inject(GatewayLink)
      .online$.pipe(distinctUntilChanged(), takeUntilDestroyed())
      .subscribe((online) => (online ? void this.issue() : this.issued.set(undefined)));
  }

  protected async issue(): Promise<void> {
    const offer = await this.issuing.run(() => this.api.issuePairingCode());
    if (offer) this.issued.set(offer);
  }
}
