import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';
import { MatButton } from '@angular/material/button';
import { Notice } from '@sitebridge/ui';
import { observeKey } from '../../shared/storage-key';
import { DEBUGGER_CANCELLED } from '../../shared/stored';
import { isOn, type PanelSite } from '../panel-state';
import { ToolFinding } from '../tools/tool-finding';
import { SiteSwitch } from './site-switch';

/** What the person can switch on for an allowed site. */
@Component({
  selector: 'sb-site-switches',
  imports: [MatButton, Notice, SiteSwitch, ToolFinding],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  template: `
    <sb-site-switch #devtools name="devtools" [site]="site()" [disabled]="!hasDebugger">
      @if (hasDebugger) {
        Chrome shows its debugging bar, and SiteBridge records the tab's console and traffic, with secrets withheld.
      } @else {
        Needs the full extension. This minimal one cannot use Chrome's debugger.
      }
    </sb-site-switch>
    @if (devtoolsOn()) {
      <sb-site-switch class="under" name="script" [site]="site()">
        An AI app may ask to run its own code in the page. Each script gets a card.
      </sb-site-switch>
    }
    @if (cancelled() && (devtoolsOn() || watchesTraffic())) {
      <sb-notice tone="warn">
        <p role="alert">
          Recording has stopped, because Chrome's debugging bar was cancelled.
          @if (watchesTraffic()) {
            Learn sees no requests until you resume.
          }
        </p>
        <button matButton="outlined" (click)="(devtoolsOn() ? devtools : learn).switchOn()">Resume recording</button>
      </sb-notice>
    }
    <sb-site-switch #learn name="learn" [site]="site()">
      @if (hasDebugger) {
        Reload the site once, then use it as usual. SiteBridge keeps the shapes of its requests and pages, never their
        values, and asks it for its API's description.
      } @else {
        Use the site as usual. This minimal extension learns from pages only: it keeps their shapes, never their values.
      }
    </sb-site-switch>
    <sb-tool-finding [siteId]="site().id" />
  `,
  styles: `
    :host {
      gap: 8px;
    }
    .under {
      padding-inline-start: 12px;
      border-inline-start: 2px solid var(--sb-line);
    }
    button {
      margin-top: 8px;
    }
  `,
})
export class SiteSwitches {
  readonly site = input.required<PanelSite>();

  protected readonly hasDebugger = 'debugger' in chrome;
  protected readonly devtoolsOn = computed(() => this.hasDebugger && isOn(this.site(), 'devtools'));
  protected readonly watchesTraffic = computed(() => this.hasDebugger && isOn(this.site(), 'learn'));
  protected readonly cancelled = toSignal(observeKey(DEBUGGER_CANCELLED));
}
