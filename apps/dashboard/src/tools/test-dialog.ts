import { ChangeDetectionStrategy, Component, inject, signal } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { MAT_DIALOG_DATA, MatDialogModule } from '@angular/material/dialog';
import { MatInputModule } from '@angular/material/input';
import { plainText } from '@sitebridge/policy';
import type { Param, ToolOutcome } from '@sitebridge/protocol';
import { Attempt, Notice, PlainText, RefusalNotice } from '@sitebridge/ui';
import { GatewayApi } from '../gateway/gateway-api';
import { ToolOutcomeNotice } from './tool-outcome';
import type { ToolTarget } from './tool-target';

const EXAMPLES: Readonly<Record<Param['type'], string>> = {
  string: 'Text',
  integer: 'A whole number',
  number: 'A number',
  boolean: 'true or false',
  array: 'One value, or a JSON list',
  object: 'A JSON object',
};

interface Field {
  readonly name: string;
  readonly description: string;
  readonly required: boolean;
  readonly label: string;
  readonly placeholder: string;
  readonly choices: readonly { readonly value: string; readonly text: string }[];
}

function fieldOf({ name, type, required = false, description = '', options, lookup }: Param): Field {
  const choices = type === 'boolean' ? ['true', 'false'] : lookup || type === 'array' ? [] : (options ?? []);
  return {
    name,
    description,
    required,
    label: required ? `${name} (required)` : name,
    placeholder: lookup ? 'A name or an id' : EXAMPLES[type],
    choices: choices.map((value) => ({ value, text: plainText(value) })),
  };
}

@Component({
  selector: 'sb-test-dialog',
  imports: [MatButton, MatDialogModule, MatInputModule, Notice, PlainText, RefusalNotice, ToolOutcomeNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './test-dialog.component.html',
  styleUrl: './tool-dialog.css',
})
export class TestDialog {
  private readonly api = inject(GatewayApi);
  protected readonly target = inject<ToolTarget>(MAT_DIALOG_DATA);
  protected readonly fields = this.target.view.tool.params
    .map(fieldOf)
    .sort((one, other) => Number(other.required) - Number(one.required));
  /** As text: the extension turns each value into its parameter's type, as it does for an AI app. */
  protected readonly typed = new Map<string, string>();
  protected readonly testing = new Attempt();
  protected readonly outcome = signal<ToolOutcome | undefined>(undefined);

  protected async run(event: Event): Promise<void> {
    event.preventDefault();
    if (this.testing.busy()) return;
    const args = Object.fromEntries([...this.typed].filter(([, value]) => value));
    this.outcome.set(undefined);
    this.outcome.set(await this.testing.run(() => this.api.testTool(this.target.siteId, this.target.view.name, args)));
  }
}
