import { ChangeDetectionStrategy, Component, inject, input, signal } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { isRefusal, type ImportReport, type Refusal, type SiteView, type ToolOutcome } from '@sitebridge/protocol';
import { Attempt, counted, Notice, PlainText, RefusalNotice, ToolNotes } from '@sitebridge/ui';
import { GatewayApi } from '../gateway/gateway-api';
import { ToolOutcomeNotice } from './tool-outcome';

const NAMES_SHOWN = 12;

interface Result {
  readonly working?: string;
  readonly report?: ImportReport;
  readonly outcome?: ToolOutcome;
}

function download(name: string, content: object): void {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(content, null, 2)}\n`], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** The ways in which a site's tools come and go together: discovery, import and export. */
@Component({
  selector: 'sb-tool-transfer',
  imports: [MatButton, Notice, PlainText, RefusalNotice, ToolNotes, ToolOutcomeNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  template: `
    <div class="row">
      <button matButton="outlined" disabledInteractive [disabled]="attempt.busy()" (click)="discover()">
        Look for an API
      </button>
      <button
        matButton="outlined"
        disabledInteractive
        [disabled]="attempt.busy()"
        (click)="attempt.busy() || picker.click()"
      >
        Import
      </button>
      @if (site().siteTools.count) {
        <button matButton="outlined" disabledInteractive [disabled]="attempt.busy()" (click)="export()">Export</button>
      }
      <span class="muted small">Import takes an exported file, or an OpenAPI file in JSON or YAML.</span>
      <input #picker hidden type="file" accept=".json,.yaml,.yml" (change)="import(picker)" />
    </div>
    <sb-refusal [refusal]="attempt.refusal()" />
    @if (result().working; as working) {
      <sb-notice role="alert">{{ working }}</sb-notice>
    }
    @if (result().outcome; as outcome) {
      <sb-tool-outcome [outcome]="outcome" />
    }
    @if (result().report?.waiting) {
      <sb-notice role="alert" tone="brand">
        The file's tools are listed here once its API has taken your login. Approve that check in Chrome's side panel.
      </sb-notice>
    } @else if (result().report; as report) {
      <sb-notice role="alert" [tone]="report.imported.length ? 'good' : 'warn'">
        <strong>Imported {{ counted(report.imported.length, 'tool') }}.</strong>
        @if (report.imported.length) {
          Those that are new or changed are off, until you enable them in Chrome's side panel.
        }
        <p><bdi [sbText]="names(report)"></bdi></p>
        <sb-tool-notes [notes]="report.skipped" [open]="true" />
      </sb-notice>
    }
  `,
})
export class ToolTransfer {
  readonly site = input.required<SiteView>();

  private readonly api = inject(GatewayApi);
  protected readonly counted = counted;
  protected readonly attempt = new Attempt();
  protected readonly result = signal<Result>({});

  protected names({ imported }: ImportReport): string {
    const more = imported.length - NAMES_SHOWN;
    return imported.slice(0, NAMES_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
  }

  protected discover(): Promise<void> {
    return this.run('Asking Chrome.', async () => {
      const outcome = await this.api.discover(this.site().id);
      return isRefusal(outcome) ? outcome : { outcome };
    });
  }

  protected async import(picker: HTMLInputElement): Promise<void> {
    const file = picker.files?.[0];
    // Otherwise picking the same file again would be no change.
    picker.value = '';
    if (!file) return;
    await this.run("Importing. If a card comes up in Chrome's side panel, answer it there.", async () => {
      const report = await this.api.importTools(this.site().id, file);
      return isRefusal(report) ? report : { report };
    });
  }

  protected export(): Promise<void> {
    return this.run('Exporting.', async () => {
      const file = await this.api.exportTools(this.site().id);
      if (isRefusal(file)) return file;
      download(`${new URL(file.origin).hostname}-tools.json`, file);
      return {};
    });
  }

  private async run(working: string, request: () => Promise<Result | Refusal>): Promise<void> {
    if (this.attempt.busy()) return;
    this.result.set({ working });
    this.result.set((await this.attempt.run(request)) ?? {});
  }
}
