import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { Attempt, Countdown, PlainText, RefusalNotice } from '@sitebridge/ui';
import type { Grant } from '../shared/stored';
import { connectionName, type PanelSite } from './panel-state';
import { sendCommand } from './send-command';
import { Guarded } from './steady';

interface GrantRow extends Grant {
  readonly key: string;
  readonly site: string;
  readonly connection: string;
}

@Component({
  selector: 'sb-grant-list',
  imports: [Countdown, Guarded, MatButton, PlainText, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @if (rows().length) {
      <section class="card stack tight" aria-labelledby="grants">
        <h2 id="grants" class="eyebrow">Allowed without asking</h2>
        <ul class="entries">
          @for (row of rows(); track row.key) {
            <li sbGuarded>
              <div class="grow" [id]="row.key">
                <div class="row">
                  @if (row.connectionId === null) {
                    <span class="tag tone-warn">Autopilot</span>
                  } @else {
                    <span class="tag tone-brand">{{ row.tool ? 'Tool' : 'Edits' }}</span>
                  }
                  <sb-countdown [until]="row.until" />
                </div>
                @if (row.tool; as tool) {
                  <p><bdi class="mono" [sbText]="tool.name"></bdi></p>
                }
                <p class="small">
                  <bdi [sbText]="row.connection"></bdi> on <strong><bdi [sbText]="row.site"></bdi></strong>
                </p>
              </div>
              <button matButton [attr.aria-describedby]="row.key" (click)="revoke(row)">Revoke</button>
            </li>
          }
        </ul>
        <sb-refusal [refusal]="attempt.refusal()" />
      </section>
    }
  `,
  styles: `
    section {
      --sb-card-padding: 12px 16px 6px;
      margin-bottom: 12px;
    }
    p {
      margin-top: 2px;
    }
  `,
})
export class GrantList {
  readonly sites = input.required<readonly PanelSite[]>();

  protected readonly attempt = new Attempt();
  protected readonly rows = computed(() =>
    this.sites().flatMap((site) =>
      site.grants.map((grant): GrantRow => ({
        ...grant,
        key: `grant-${site.id}-${grant.connectionId}-${grant.tool?.hash ?? 'edits'}`,
        site: site.name,
        connection: grant.connectionId === null ? 'Every AI app' : connectionName(site, grant.connectionId),
      })),
    ),
  );

  protected async revoke({ siteId, connectionId, tool }: Grant): Promise<void> {
    await this.attempt.run(() => sendCommand({ command: 'end_grant', siteId, connectionId, toolHash: tool?.hash }));
  }
}
