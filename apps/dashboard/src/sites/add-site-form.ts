import { ChangeDetectionStrategy, Component, inject, input, output, signal } from '@angular/core';
import { FormsModule } from '@angular/forms';
import { MatButton } from '@angular/material/button';
import { MatInputModule } from '@angular/material/input';
import { Attempt, RefusalNotice } from '@sitebridge/ui';
import { Autofocus } from '../controls/autofocus';
import { GatewayApi } from '../gateway/gateway-api';
import { splitOrigins } from './split-origins';

@Component({
  selector: 'sb-add-site-form',
  imports: [Autofocus, FormsModule, MatButton, MatInputModule, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './add-site-form.component.html',
  styles: `
    form {
      gap: 20px;
    }
    .halves {
      gap: 20px 16px;
    }
  `,
})
export class AddSiteForm {
  /** With no site yet, the form is on the page unasked: it takes no focus and cannot be cancelled. */
  readonly first = input.required<boolean>();
  readonly closed = output();

  private readonly api = inject(GatewayApi);
  protected readonly url = signal('');
  protected readonly name = signal('');
  protected readonly origins = signal('');
  protected readonly adding = new Attempt();

  protected async add(): Promise<void> {
    const site = { url: this.url(), name: this.name(), origins: splitOrigins(this.origins()) };
    const first = this.first();
    // The first site's form is gone as soon as the event stream lists that site.
    if ((await this.adding.run(() => this.api.addSite(site))) && !first) this.closed.emit();
  }
}
