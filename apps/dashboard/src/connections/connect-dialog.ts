import { ChangeDetectionStrategy, Component, computed, inject, resource, signal } from '@angular/core';
import { FormsModule } from '@angular/forms';
import { MatButton } from '@angular/material/button';
import { MAT_DIALOG_DATA, MatDialogModule } from '@angular/material/dialog';
import { MatRadioModule } from '@angular/material/radio';
import { isRefusal, type ConnectionView, type SiteView } from '@sitebridge/protocol';
import { Notice, PlainText, RefusalNotice } from '@sitebridge/ui';
import { GatewayApi } from '../gateway/gateway-api';
import { ConfigBlock } from './config-block';

export interface ConnectTarget {
  readonly site: SiteView;
  readonly connections: readonly ConnectionView[];
}

@Component({
  selector: 'sb-connect-dialog',
  imports: [ConfigBlock, FormsModule, MatButton, MatDialogModule, MatRadioModule, Notice, PlainText, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './connect-dialog.component.html',
})
export class ConnectDialog {
  private readonly api = inject(GatewayApi);
  protected readonly target = inject<ConnectTarget>(MAT_DIALOG_DATA);
  protected readonly connectionId = signal(this.target.connections[0]?.id);

  // A resource is empty while it loads, so one connection's token is never on show under another's name.
  private readonly answer = resource({
    params: this.connectionId,
    loader: ({ params }) => this.api.configs(params, this.target.site.id),
  });
  protected readonly result = computed(() => {
    const answer = this.answer.value();
    return isRefusal(answer) ? { refusal: answer } : { configs: answer };
  });
}
