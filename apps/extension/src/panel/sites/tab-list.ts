import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';
import { MatButton } from '@angular/material/button';
import { Attempt, PlainText, RefusalNotice } from '@sitebridge/ui';
import { observeKey } from '../../shared/storage-key';
import { EMULATING, type SiteTab } from '../../shared/stored';
import { connectionName, type PanelSite } from '../panel-state';
import { sendCommand } from '../send-command';
import { Guarded } from '../steady';
import { TabTitle } from './tab-title';

@Component({
  selector: 'sb-tab-list',
  imports: [Guarded, MatButton, PlainText, RefusalNotice, TabTitle],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <h3 class="eyebrow">Shared tabs</h3>
    <ul class="entries" aria-label="Shared tabs">
      @for (tab of site().tabs; track tab.tabId) {
        @let id = 'tab-' + tab.tabId;
        <li sbGuarded>
          <div class="grow small" [id]="id">
            <p class="name">
              @if (tab.state === 'away') {
                <span class="tag tone-warn">Away</span>&ngsp;
              }
              @if (tab.label; as label) {
                <bdi [sbText]="label"></bdi>
              } @else if (tab.state === 'open') {
                <sb-tab-title [tabId]="tab.tabId" />
              }
            </p>
            <p class="muted"><bdi [sbText]="holderOf(tab)"></bdi></p>
            @if (emulating()?.[tab.tabId]; as settings) {
              <p>
                <span class="tag tone-warn">Emulating</span>&ngsp;<bdi [sbText]="settings"></bdi>
                <button matButton (click)="send('reset_tab', tab)">Reset</button>
              </p>
            }
          </div>
          <button matButton [attr.aria-describedby]="id" (click)="send('focus_tab', tab)">Show</button>
          <button matButton [attr.aria-describedby]="id" (click)="send('release_tab', tab)">Take back</button>
        </li>
      }
    </ul>
    <sb-refusal [refusal]="attempt.refusal()" />
  `,
  styles: `
    .name {
      display: -webkit-box;
      overflow: hidden;
      font-weight: 600;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 2;
    }
  `,
})
export class TabList {
  readonly site = input.required<PanelSite>();

  protected readonly emulating = toSignal(observeKey(EMULATING));
  protected readonly attempt = new Attempt();

  protected holderOf({ holder }: SiteTab): string {
    return holder === undefined ? 'Not in use' : `Used by ${connectionName(this.site(), holder)}`;
  }

  protected async send(command: 'focus_tab' | 'release_tab' | 'reset_tab', { tabId }: SiteTab): Promise<void> {
    await this.attempt.run(() => sendCommand({ command, tabId }));
  }
}
