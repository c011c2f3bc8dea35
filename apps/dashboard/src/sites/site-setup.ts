import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { MatButton } from '@angular/material/button';
import type { PageSummary, SiteView } from '@sitebridge/protocol';
import { Attempt, Notice, PlainText, RefusalNotice } from '@sitebridge/ui';
import { GatewayApi } from '../gateway/gateway-api';
import { SetupStep } from '../setup/setup-step';

/** Leads from a site that was just added to one that AI apps can use. */
@Component({
  selector: 'sb-site-setup',
  imports: [MatButton, Notice, PlainText, RefusalNotice, SetupStep],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack', '[style.display]': 'site().ready && !page() ? "none" : null' },
  templateUrl: './site-setup.component.html',
  styles: `
    :host {
      gap: 16px;
    }
  `,
})
export class SiteSetup {
  readonly site = input.required<SiteView>();
  readonly paired = input.required<boolean>();

  private readonly api = inject(GatewayApi);
  protected readonly checking = new Attempt();
  protected readonly page = signal<PageSummary | undefined>(undefined);
  protected readonly unfinished = computed(() => !this.site().ready || this.page()?.signIn);

  protected async check(): Promise<void> {
    const check = await this.checking.run(() => this.api.checkSite(this.site().id));
    if (check) this.page.set(check.page);
  }

  protected counts({ links, buttons, fields }: PageSummary): string {
    return Object.entries({ link: links, button: buttons, field: fields })
      .map(([noun, count]) => `${count} ${noun}${count === 1 ? '' : 's'}`)
      .join(' · ');
  }
}
