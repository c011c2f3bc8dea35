import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { MatButton } from '@angular/material/button';
import type { ClientConfigs } from '@sitebridge/protocol';
import { Icon, PlainText } from '@sitebridge/ui';
import { CopyButton } from '../controls/copy-button';

@Component({
  selector: 'sb-config-block',
  imports: [CopyButton, Icon, MatButton, PlainText],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack', role: 'group', '[attr.aria-label]': 'what()' },
  template: `
    <div class="row heading">
      <h3 class="grow">{{ transport() }}</h3>
      <sb-copy-button [text]="json()" [what]="what()" />
      <button matButton [attr.aria-label]="'Download ' + what()" (click)="download()">
        <sb-icon name="download" />Download
      </button>
    </div>
    <ng-content />
    <pre><bdi [sbText]="json()"></bdi></pre>
  `,
  styles: `
    :host {
      grid-template-rows: auto auto 1fr;
      gap: 8px;
      padding-top: 8px;
      border-top: 1px solid var(--sb-line);
    }
    h3,
    pre {
      color: var(--sb-text);
    }
    pre {
      padding: 12px;
      border-radius: 8px;
      background: var(--sb-well);
      font-size: 0.75rem;
      line-height: 1.5;
    }
  `,
})
export class ConfigBlock {
  readonly transport = input.required<'stdio' | 'HTTP'>();
  readonly config = input.required<ClientConfigs[keyof ClientConfigs]>();

  protected readonly what = computed(() => `${this.transport()} configuration`);
  protected readonly json = computed(() => JSON.stringify(this.config(), null, 2));

  protected download(): void {
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([this.json(), '\n'], { type: 'application/json' }));
    link.download = `sitebridge-${this.transport().toLowerCase()}.json`;
    link.click();
    URL.revokeObjectURL(link.href);
  }
}
