import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import { ToolList, ToolNotes, ToolsSummary } from '@sitebridge/ui';
import { GroupSwitch } from './group-switch';
import { ToolRow } from './tool-row';
import { ToolState } from './tool-state';

@Component({
  selector: 'sb-site-tools',
  imports: [GroupSwitch, ToolList, ToolNotes, ToolRow, ToolsSummary],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <details #details (toggle)="open.set(details.open)">
      <summary sbToolsSummary [count]="tools().length" [enabled]="enabled()"></summary>
      @if (open()) {
        <div class="stack">
          @if (tools().length) {
            <p class="muted small">An AI app can call only those that are on. The site's mode still applies.</p>
            <sb-tool-list #list [steady]="true" [tools]="tools()" [row]="row">
              <sb-group-switch [siteId]="siteId()" [tools]="list.reading()" />
            </sb-tool-list>
          } @else {
            <p class="muted small">
              A site tool does a task in one call, with no clicking through pages. To get some, switch on Learn and use
              the site, or look for an API.
            </p>
          }
          <sb-tool-notes [notes]="notes()" />
        </div>
      }
    </details>
    <ng-template #row let-tool><sb-tool-row [siteId]="siteId()" [tool]="tool" /></ng-template>
  `,
  styles: `
    .stack {
      gap: 8px;
      margin-top: 4px;
    }
  `,
})
export class SiteTools {
  readonly siteId = input.required<string>();

  private readonly state = inject(ToolState);
  protected readonly open = signal(false);
  protected readonly tools = computed(() => this.state.toolsOf(this.siteId()));
  protected readonly notes = computed(() => this.state.notesOf(this.siteId()));
  protected readonly enabled = computed(() => this.tools().filter(({ enabled }) => enabled).length);
}
