import { ChangeDetectionStrategy, Component, inject, input, signal } from '@angular/core';
import { FormsModule } from '@angular/forms';
import { MatButton } from '@angular/material/button';
import { MatInputModule } from '@angular/material/input';
import type { ConnectionView } from '@sitebridge/protocol';
import { Attempt, Clock, Icon, PlainText, RefusalNotice } from '@sitebridge/ui';
import { Autofocus } from '../controls/autofocus';
import { Disclosure } from '../controls/disclosure';
import { RemoveButton } from '../controls/remove-button';
import { GatewayApi } from '../gateway/gateway-api';
import { timeAgo } from './time-ago';

@Component({
  selector: 'sb-connection-list',
  imports: [Autofocus, FormsModule, Icon, MatButton, MatInputModule, PlainText, RefusalNotice, RemoveButton],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack tight' },
  templateUrl: './connection-list.component.html',
  styles: `
    li {
      display: flex;
      gap: 8px;
    }
    sb-icon {
      margin-top: 2px;
    }
    sb-remove-button {
      margin-inline-end: -12px;
    }
    form {
      margin-block: 4px 12px;
    }
  `,
})
export class ConnectionList {
  readonly siteId = input.required<string>();
  readonly connections = input.required<readonly ConnectionView[]>();

  private readonly api = inject(GatewayApi);
  private readonly clock = inject(Clock);
  protected readonly form = new Disclosure();
  protected readonly adding = new Attempt();
  protected readonly name = signal('');

  protected ago(at: number): string {
    return timeAgo(this.clock.now() - at);
  }

  protected start(): void {
    this.name.set('');
    this.adding.refusal.set(null);
    this.form.open();
  }

  protected async add(): Promise<void> {
    const connection = { name: this.name(), siteIds: [this.siteId()] };
    if (await this.adding.run(() => this.api.addConnection(connection))) this.form.close();
  }
}
