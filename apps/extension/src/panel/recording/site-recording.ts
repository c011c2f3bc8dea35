import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';
import { MatButton } from '@angular/material/button';
import type { PanelCommand } from '@sitebridge/protocol';
import { Attempt, Notice, PlainText, RefusalNotice } from '@sitebridge/ui';
import { RECENT_PLANS, RECORDINGS } from '../../shared/recording';
import { observeKey } from '../../shared/storage-key';
import { sendCommand } from '../send-command';
import { ReviewForm } from './review-form';
import { wordsFor } from './step-words';

/** The two ways to make a tool of a task: doing it once, or keeping an AI app's plan. */
@Component({
  selector: 'sb-site-recording',
  imports: [MatButton, Notice, PlainText, RefusalNotice, ReviewForm],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  templateUrl: './site-recording.component.html',
  styles: `
    :host {
      gap: 8px;
    }
    p {
      overflow-wrap: anywhere;
    }
    summary {
      cursor: pointer;
    }
    .summary {
      display: -webkit-box;
      overflow: hidden;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 2;
    }
  `,
})
export class SiteRecording {
  readonly siteId = input.required<string>();

  private readonly recordings = toSignal(observeKey(RECORDINGS));
  private readonly allPlans = toSignal(observeKey(RECENT_PLANS), { initialValue: [] });
  protected readonly recording = computed(() => this.recordings()?.[this.siteId()]);
  protected readonly plans = computed(() => this.allPlans().filter(({ siteId }) => siteId === this.siteId()));
  protected readonly latest = computed(() => this.recording()?.steps.slice(-1).map(wordsFor)[0]);
  protected readonly attempt = new Attempt();

  protected async send(command: PanelCommand): Promise<void> {
    await this.attempt.run(() => sendCommand(command));
  }
}
