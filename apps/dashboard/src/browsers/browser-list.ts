import { ChangeDetectionStrategy, Component, computed, input, linkedSignal } from '@angular/core';
import { MatButton } from '@angular/material/button';
import type { BrowserView, Overview } from '@sitebridge/protocol';
import { Icon, PlainText, Status, type StatusLabel } from '@sitebridge/ui';
import { RemoveButton } from '../controls/remove-button';
import { ChromeSetup } from '../setup/chrome-setup';
import { UNKNOWN } from '../sites/site-status';

@Component({
  selector: 'sb-browser-list',
  imports: [ChromeSetup, Icon, MatButton, PlainText, RemoveButton, Status],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  template: `
    <div class="row heading">
      <h2 class="grow title">Browsers</h2>
      <button matButton [attr.aria-expanded]="pairing()" (click)="pairing.set(!pairing())">
        {{ pairing() ? 'Close' : 'Pair another browser' }}
      </button>
    </div>
    @if (pairing()) {
      <sb-chrome-setup [gateway]="overview().gateway" />
    }
    <ul class="card stack" aria-label="Paired browsers">
      @for (browser of overview().browsers; track browser.id) {
        <li class="row">
          <sb-icon name="browser" class="muted" />
          <span class="grow row">
            <bdi [sbText]="browser.name"></bdi>
            @if (browser.managed) {
              <span class="tag tone-neutral">Started by SiteBridge</span>
            }
          </span>
          <sb-status [status]="statusOf(browser)" />
          <sb-remove-button kind="browser" [item]="browser" />
        </li>
      }
    </ul>
  `,
  styles: `
    ul {
      padding-block: 12px;
      padding-inline-end: 12px;
    }
  `,
})
export class BrowserList {
  readonly overview = input.required<Overview>();
  readonly live = input.required<boolean>();

  private readonly count = computed(() => this.overview().browsers.length);
  /** Closes by itself once the other browser has paired. */
  protected readonly pairing = linkedSignal({ source: this.count, computation: (): boolean => false });

  protected statusOf({ online }: BrowserView): StatusLabel {
    if (!this.live()) return UNKNOWN;
    return online ? { tone: 'good', text: 'Connected' } : { tone: 'warn', text: 'Offline' };
  }
}
