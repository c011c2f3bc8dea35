import { ChangeDetectionStrategy, Component, computed, effect, inject, input } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { Attempt, counted, RefusalNotice, type ListedTool } from '@sitebridge/ui';
import { sendCommand } from '../send-command';
import { Steady } from '../steady';

/** Switches all the listed reading tools at once. Those that change things are enabled one by one. */
@Component({
  selector: 'sb-group-switch',
  imports: [MatButton, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  hostDirectives: [Steady],
  host: { class: 'stack tight' },
  template: `
    <button matButton="tonal" disabledInteractive [disabled]="!can(true)" (click)="set(true)">
      Enable {{ all() }}
    </button>
    <button matButton class="quiet" disabledInteractive [disabled]="!can(false)" (click)="set(false)">
      Disable {{ all() }}
    </button>
    <sb-refusal [refusal]="attempt.refusal()" />
  `,
})
export class GroupSwitch {
  readonly siteId = input.required<string>();
  readonly tools = input.required<readonly ListedTool[]>();

  private readonly steady = inject(Steady);
  private readonly hashes = computed(() => this.tools().map(({ hash }) => hash), {
    equal: (before, now) => before.join() === now.join(),
  });
  protected readonly attempt = new Attempt();
  protected readonly all = computed(
    () => `${this.tools().length === 1 ? '' : 'all '}${counted(this.tools().length, 'reading tool')}`,
  );

  constructor() {
    // A tool that arrives changes what a press would enable, without moving the button.
    effect(() => {
      this.hashes();
      this.steady.unsettle();
    });
  }

  protected can(on: boolean): boolean {
    return this.steady.settled() && this.tools().some(({ enabled }) => enabled !== on);
  }

  protected async set(on: boolean): Promise<void> {
    if (!this.can(on)) return;
    await this.attempt.run(() =>
      sendCommand({ command: 'enable_tools', siteId: this.siteId(), hashes: this.hashes(), on }),
    );
  }
}
