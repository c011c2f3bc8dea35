import { ChangeDetectionStrategy, Component, computed, input, linkedSignal } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { refuse, type Mode, type TabState } from '@sitebridge/protocol';
import { Attempt, Notice, OriginList, PlainText, RefusalNotice, Status, type StatusLabel } from '@sitebridge/ui';
import { requestAccess } from '../host-access';
import { autopilotEnd, modeOf, type PanelSite } from '../panel-state';
import { SiteRecording } from '../recording/site-recording';
import { sendCommand } from '../send-command';
import { Guarded } from '../steady';
import { SiteTools } from '../tools/site-tools';
import { AutopilotTime, choiceFor, minutesLeft } from './autopilot-time';
import { ModePicker } from './mode-picker';
import { SiteSwitches } from './site-switches';
import { TabList } from './tab-list';

const TAB_STATUS: Readonly<Record<TabState, StatusLabel>> = {
  none: { tone: 'neutral', text: 'No tab' },
  open: { tone: 'good', text: 'Tab open' },
  away: { tone: 'warn', text: 'Tab away' },
};

@Component({
  selector: 'sb-site-access',
  imports: [
    AutopilotTime,
    Guarded,
    MatButton,
    ModePicker,
    Notice,
    OriginList,
    PlainText,
    RefusalNotice,
    SiteRecording,
    SiteSwitches,
    SiteTools,
    Status,
    TabList,
  ],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './site-access.component.html',
  styles: `
    header {
      align-items: start;
    }
    .actions > button {
      flex: 1 0 40%;
      min-width: max-content;
    }
    .actions > :nth-last-child(3) {
      flex-basis: 100%;
    }
    .revoke {
      justify-self: center;
      margin-block: -6px -8px;
    }
  `,
})
export class SiteAccess {
  readonly site = input.required<PanelSite>();

  protected readonly attempt = new Attempt();
  private readonly allowedMode = computed((): Mode => modeOf(this.site()));
  protected readonly mode = linkedSignal(this.allowedMode);
  private readonly autopilotEnd = computed(() => autopilotEnd(this.site()));
  protected readonly minutes = linkedSignal(() => choiceFor(this.autopilotEnd()));
  protected readonly tab = computed((): TabState => {
    const { tabs } = this.site();
    return tabs.some(({ state }) => state === 'open') ? 'open' : (tabs[0]?.state ?? 'none');
  });

  /** Origins of an allowed site that were added since, or that Chrome has taken back. */
  protected readonly newOrigins = computed(() => {
    const { origins, allowance, withheld } = this.site();
    return allowance
      ? origins.filter((origin) => !allowance.origins.includes(origin) || withheld.includes(origin))
      : [];
  });
  protected readonly needsAllowing = computed(() => !this.site().allowance || this.newOrigins().length > 0);
  protected readonly status = computed((): StatusLabel =>
    this.site().allowance ? TAB_STATUS[this.tab()] : { tone: 'brand', text: 'Not allowed yet' },
  );

  protected async allow(where: 'own tab' | 'current tab'): Promise<void> {
    // Read before the first await: what is allowed is what was on screen, whatever the gateway offers meanwhile.
    const { id: siteId, url, origins, withheld } = this.site();
    // Sharing one more tab or origin must not start Autopilot's time again.
    const end = this.autopilotEnd();
    const minutes = end === undefined ? this.minutes() : minutesLeft(end);
    const command = { command: 'allow', siteId, url, origins, mode: this.mode(), minutes } as const;
    await this.attempt.run(async () => {
      const refusal = await requestAccess(withheld);
      if (refusal) return refusal;
      if (where === 'own tab') return sendCommand(command);
      const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
      return tab?.id === undefined
        ? refuse('tab_closed', 'This window has no current tab. Open the site in one first.')
        : sendCommand({ ...command, tabId: tab.id });
    });
  }

  protected async pick(mode: Mode, minutes: number): Promise<void> {
    this.mode.set(mode);
    this.minutes.set(minutes);
    if (!this.site().allowance) return;
    // Not through the attempt, which drops a second press: arrow keys pass over one mode on the way to the next.
    const refusal = await sendCommand({ command: 'set_mode', siteId: this.site().id, mode, minutes });
    this.attempt.refusal.set(refusal);
    if (refusal) this.mode.set(this.allowedMode());
  }

  protected async send(command: 'show_tab' | 'revoke'): Promise<void> {
    await this.attempt.run(() => sendCommand({ command, siteId: this.site().id }));
  }
}
