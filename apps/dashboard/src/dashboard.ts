import { ChangeDetectionStrategy, Component, computed, inject, linkedSignal } from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';
import type { Overview } from '@sitebridge/protocol';
import { Logo, Notice, Status, type StatusLabel } from '@sitebridge/ui';
import { BrowserList } from './browsers/browser-list';
import { GatewayLink, type LinkState } from './gateway/gateway-link';
import { ChromeSetup } from './setup/chrome-setup';
import { DoorMessage } from './setup/door-message';
import { Progress } from './setup/progress';
import { SiteList } from './sites/site-list';

const STATUS: Readonly<Record<LinkState['state'], StatusLabel>> = {
  online: { tone: 'good', text: 'Gateway running' },
  offline: { tone: 'warn', text: 'Gateway offline' },
  connecting: { tone: 'neutral', text: 'Connecting' },
  no_token: { tone: 'neutral', text: 'Locked' },
  wrong_token: { tone: 'neutral', text: 'Locked' },
};

@Component({
  selector: 'sb-dashboard',
  imports: [BrowserList, ChromeSetup, DoorMessage, Logo, Notice, Progress, SiteList, Status],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './dashboard.component.html',
  styleUrl: './dashboard.css',
})
export class Dashboard {
  protected readonly link = toSignal(inject(GatewayLink).state$, { requireSync: true });
  protected readonly status = computed(() => STATUS[this.link().state]);
  /** Someone who arrives with no ready site is led on until an AI app has called. */
  protected readonly newcomer = linkedSignal<Overview | undefined, boolean>({
    source: () => this.link().overview,
    computation: (overview, previous) => {
      if (!overview) return false;
      if (!overview.sites.some((site) => site.ready)) return true;
      return !!previous?.value && !overview.connections.some((connection) => connection.lastUse);
    },
  });
}
