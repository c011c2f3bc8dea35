import { ChangeDetectionStrategy, Component, input, signal } from '@angular/core';
import type { Effect, ToolSummary } from '@sitebridge/protocol';
import { PlainText } from '../plain-text';
import type { StatusLabel } from '../status';

const EFFECTS: Readonly<Record<Effect, StatusLabel>> = {
  read: { tone: 'neutral', text: 'Reads' },
  move: { tone: 'brand', text: 'Moves' },
  edit: { tone: 'brand', text: 'Edits' },
  commit: { tone: 'warn', text: 'Changes' },
  risky: { tone: 'bad', text: 'Risky' },
};
const SOURCES: Readonly<Record<ToolSummary['source'], string>> = {
  openapi: 'an OpenAPI description',
  graphql: "the site's GraphQL",
  traffic: "the site's requests",
  page: 'a page',
  form: 'a form',
  recording: 'a recording',
};

/** A tool's name, effect and description. It unfolds to what the tool sends, and then to its own content. */
@Component({
  selector: 'sb-tool-entry',
  imports: [PlainText],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './tool-entry.component.html',
  styleUrl: './tool-entry.css',
})
export class ToolEntry {
  readonly tool = input.required<ToolSummary>();

  protected readonly effects = EFFECTS;
  protected readonly sources = SOURCES;
  protected readonly open = signal(false);
}
