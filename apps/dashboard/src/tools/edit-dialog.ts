import { ChangeDetectionStrategy, Component, computed, inject, linkedSignal, signal } from '@angular/core';
import { FormsModule } from '@angular/forms';
import { MatButton } from '@angular/material/button';
import { MAT_DIALOG_DATA, MatDialogModule, MatDialogRef } from '@angular/material/dialog';
import { MatInputModule } from '@angular/material/input';
import { refuse, type Refusal } from '@sitebridge/protocol';
import { Attempt, Notice, PlainText, RefusalNotice } from '@sitebridge/ui';
import { GatewayApi } from '../gateway/gateway-api';
import type { ToolTarget } from './tool-target';

interface Described {
  readonly name?: string;
  readonly description?: string;
}

/** As much of a tool as the form needs. The gateway checks the rest. */
interface Draft extends Described {
  readonly params: readonly Described[];
}

function parse(text: string): { readonly draft?: Draft; readonly fault?: Refusal } {
  try {
    const draft = JSON.parse(text) as Partial<Draft> | null;
    return Array.isArray(draft?.params) && draft.params.every(Boolean)
      ? { draft: draft as Draft }
      : { fault: refuse('invalid_input', 'The JSON has no list of objects under "params". Correct it to go on.') };
  } catch (error) {
    return { fault: refuse('invalid_input', `${(error as SyntaxError).message}. Correct the JSON to go on.`) };
  }
}

@Component({
  selector: 'sb-edit-dialog',
  imports: [FormsModule, MatButton, MatDialogModule, MatInputModule, Notice, PlainText, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './edit-dialog.component.html',
  styleUrl: './tool-dialog.css',
})
export class EditDialog {
  private readonly api = inject(GatewayApi);
  private readonly dialog = inject(MatDialogRef);
  protected readonly target = inject<ToolTarget>(MAT_DIALOG_DATA);
  protected readonly saving = new Attempt();

  /** The fields write into this text, so that the two cannot disagree. */
  protected readonly json = signal(JSON.stringify(this.target.view.tool, null, 2));
  protected readonly parsed = computed(() => parse(this.json()));
  /** The last that could be read, so that the fields stay in place while the JSON is half typed. */
  protected readonly draft = linkedSignal<Draft | undefined, Draft>({
    source: () => this.parsed().draft,
    computation: (draft, previous) => draft ?? previous?.value ?? this.target.view.tool,
  });

  protected change(change: Partial<Draft>): void {
    this.json.set(JSON.stringify({ ...this.draft(), ...change }, null, 2));
  }

  protected describe(index: number, text: string): void {
    const { params } = this.draft();
    this.change({ params: params.with(index, { ...params[index], description: text || undefined }) });
  }

  protected async save(): Promise<void> {
    const [{ siteId, view }, { draft }] = [this.target, this.parsed()];
    if (draft && (await this.saving.run(() => this.api.editTool(siteId, view.name, draft)))) this.dialog.close();
  }
}
