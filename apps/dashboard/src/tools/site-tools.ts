import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  linkedSignal,
  resource,
  signal,
} from '@angular/core';
import { MatButton } from '@angular/material/button';
import { isRefusal, type Refusal, type SiteToolList, type SiteView } from '@sitebridge/protocol';
import { RefusalNotice, ToolList, ToolNotes, ToolsSummary } from '@sitebridge/ui';
import { GatewayApi } from '../gateway/gateway-api';
import { ToolRow } from './tool-row';
import { ToolTransfer } from './tool-transfer';

@Component({
  selector: 'sb-site-tools',
  imports: [MatButton, RefusalNotice, ToolList, ToolNotes, ToolRow, ToolsSummary, ToolTransfer],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <details #details (toggle)="open.set(details.open)">
      <summary sbToolsSummary [count]="site().siteTools.count" [enabled]="site().siteTools.enabled"></summary>
      @if (open()) {
        <div class="stack">
          <p class="muted small">
            @if (site().siteTools.count) {
              Only Chrome's side panel switches a tool on, under this site's “Site tools”. AI apps see a pinned tool
              without searching.
            } @else {
              A site tool does a task in one call, with no clicking through pages. To get some, switch on Learn in
              Chrome's side panel and use the site, look for an API, or import a file.
            }
          </p>
          <sb-tool-transfer [site]="site()" />
          @if (refusal(); as refusal) {
            <div class="row">
              <sb-refusal class="grow" [refusal]="refusal" />
              <button matButton (click)="answer.reload()">Try again</button>
            </div>
          }
          @if (list(); as list) {
            @if (list.tools.length) {
              <sb-tool-list [tools]="list.tools" [row]="row" />
            }
            <sb-tool-notes [notes]="list.notes" />
          } @else if (!refusal()) {
            <p class="muted">Loading the tools…</p>
          }
        </div>
      }
    </details>
    <ng-template #row let-view><sb-tool-row [siteId]="site().id" [view]="view" /></ng-template>
  `,
  styles: `
    :host {
      padding-top: 12px;
      border-top: 1px solid var(--sb-line);
    }
    .stack {
      margin-top: 8px;
    }
  `,
})
export class SiteTools {
  readonly site = input.required<SiteView>();
  readonly live = input.required<boolean>();

  private readonly api = inject(GatewayApi);
  protected readonly open = signal(false);
  private readonly revision = computed(() => (this.open() && this.live() ? this.site().siteTools.revision : undefined));
  protected readonly answer = resource({ params: this.revision, loader: () => this.api.siteTools(this.site().id) });
  protected readonly refusal = computed(() => [this.answer.value()].find(isRefusal));
  /** The last one stays while the next loads, and with it the search, the open rows and the focus. */
  protected readonly list = linkedSignal<SiteToolList | Refusal | undefined, SiteToolList | undefined>({
    source: this.answer.value,
    computation: (answer, previous) => (answer && !isRefusal(answer) ? answer : previous?.value),
  });
}
