import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { MatDialog } from '@angular/material/dialog';
import { MODE_LABELS, type Overview, type SiteView } from '@sitebridge/protocol';
import { Icon, Notice, PlainText, Status } from '@sitebridge/ui';
import { ConnectDialog, type ConnectTarget } from '../connections/connect-dialog';
import { ConnectionList } from '../connections/connection-list';
import { RemoveButton } from '../controls/remove-button';
import { SiteTools } from '../tools/site-tools';
import { SiteOrigins } from './site-origins';
import { SiteSetup } from './site-setup';
import { siteStatus, UNKNOWN, type SiteStatus } from './site-status';

@Component({
  selector: 'sb-site-card',
  imports: [
    ConnectionList,
    Icon,
    MatButton,
    Notice,
    PlainText,
    RemoveButton,
    SiteOrigins,
    SiteSetup,
    SiteTools,
    Status,
  ],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './site-card.component.html',
  styles: `
    section {
      gap: 16px;
    }
    header {
      align-items: start;
    }
    header > .grow {
      flex-basis: 240px;
    }
    sb-remove-button:last-child {
      margin-inline-end: -12px;
    }
    h3 {
      font-size: 1.125rem;
    }
    .halves {
      padding-top: 12px;
      border-top: 1px solid var(--sb-line);
    }
  `,
})
export class SiteCard {
  readonly site = input.required<SiteView>();
  readonly overview = input.required<Overview>();
  readonly live = input.required<boolean>();

  private readonly dialogs = inject(MatDialog);
  protected readonly modeLabels = MODE_LABELS;
  protected readonly status = computed((): SiteStatus =>
    this.live() ? siteStatus(this.site(), this.overview().browsers) : UNKNOWN,
  );
  protected readonly autopilot = computed(() => this.live() && this.site().presence?.mode === 'autopilot');
  protected readonly connections = computed(() =>
    this.overview().connections.filter(({ siteIds }) => siteIds.includes(this.site().id)),
  );

  protected connect(): void {
    const data: ConnectTarget = { site: this.site(), connections: this.connections() };
    this.dialogs.open(ConnectDialog, { data, width: '960px', maxWidth: '94vw', autoFocus: 'dialog' });
  }
}
