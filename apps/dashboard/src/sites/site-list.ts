import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { MatButton } from '@angular/material/button';
import type { Overview } from '@sitebridge/protocol';
import { Icon } from '@sitebridge/ui';
import { Autofocus } from '../controls/autofocus';
import { Disclosure } from '../controls/disclosure';
import { AddSiteForm } from './add-site-form';
import { SiteCard } from './site-card';

@Component({
  selector: 'sb-site-list',
  imports: [AddSiteForm, Autofocus, Icon, MatButton, SiteCard],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  template: `
    @let sites = overview().sites;
    @let formShown = adding.isOpen() || !sites.length;
    <div class="row">
      <h2 class="grow title">Sites</h2>
      @if (!formShown) {
        <button matButton="tonal" [sbAutofocus]="adding.wasOpened()" (click)="adding.open()">
          <sb-icon name="plus" />Add site
        </button>
      }
    </div>
    @if (formShown) {
      <sb-add-site-form [first]="!sites.length" (closed)="adding.close()" />
    }
    <!-- Newest first, so that a site appears where its form was. -->
    @for (site of sites.toReversed(); track site.id) {
      <sb-site-card [site]="site" [overview]="overview()" [live]="live()" />
    }
  `,
})
export class SiteList {
  readonly overview = input.required<Overview>();
  readonly live = input.required<boolean>();

  protected readonly adding = new Disclosure();
}
