import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { Icon } from '@sitebridge/ui';
import type { LinkState } from '../gateway/gateway-link';

/** Fills the page while there is no overview to show. */
@Component({
  selector: 'sb-door-message',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'empty' },
  template: `
    @switch (state()) {
      @case ('connecting') {
        <p class="muted">Connecting to the gateway…</p>
      }
      @case ('offline') {
        <sb-icon name="plug" />
        <h2>The gateway is not answering</h2>
        <p class="muted">Run <code>sitebridge start</code>, and this page reconnects by itself.</p>
      }
      @default {
        <sb-icon name="lock" />
        <h2>{{ state() === 'no_token' ? 'Open your private link' : 'This link is not for this gateway' }}</h2>
        <p class="muted">Run <code>sitebridge status</code> in a terminal. It prints the link that opens this page.</p>
      }
    }
  `,
  styles: `
    :host {
      margin-top: 8vh;
    }
    h2 {
      font-size: 1.25rem;
    }
  `,
})
export class DoorMessage {
  readonly state = input.required<LinkState['state']>();
}
