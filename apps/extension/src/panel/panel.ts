import { ChangeDetectionStrategy, Component, computed, inject } from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';
import { MatButton } from '@angular/material/button';
import { Attempt, Icon, Logo, Notice, PlainText, RefusalNotice, Status, type StatusLabel } from '@sitebridge/ui';
import { CardList } from './cards/card-list';
import { GrantList } from './grant-list';
import { PairForm } from './pair-form';
import { PanelState } from './panel-state';
import { PauseSwitch } from './pause-switch';
import { sendCommand } from './send-command';
import { SiteAccess } from './sites/site-access';
import { Guarded } from './steady';

@Component({
  selector: 'sb-panel',
  imports: [
    CardList,
    GrantList,
    Guarded,
    Icon,
    Logo,
    MatButton,
    Notice,
    PairForm,
    PauseSwitch,
    PlainText,
    RefusalNotice,
    SiteAccess,
    Status,
  ],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './panel.component.html',
  styleUrl: './panel.css',
})
export class Panel {
  protected readonly view = toSignal(inject(PanelState).view$);
  protected readonly unpairing = new Attempt();
  protected readonly status = computed((): StatusLabel => {
    if (!this.view()?.gateway) return { tone: 'neutral', text: 'Not paired' };
    if (this.view()?.paused) return { tone: 'warn', text: 'Paused' };
    return this.view()?.link.online ? { tone: 'good', text: 'Connected' } : { tone: 'warn', text: 'Offline' };
  });

  protected async unpair(): Promise<void> {
    await this.unpairing.run(() => sendCommand({ command: 'unpair' }));
  }
}
