import {
  afterNextRender,
  ChangeDetectionStrategy,
  Component,
  computed,
  ElementRef,
  input,
  signal,
  viewChild,
} from '@angular/core';
import { FormsModule } from '@angular/forms';
import { MatButton } from '@angular/material/button';
import { MatInputModule } from '@angular/material/input';
import { snakeCase, toolName } from '@sitebridge/discovery';
import { clip } from '@sitebridge/policy';
import { isRefusal, LIMITS, refuse, type Refusal, type SiteTool } from '@sitebridge/protocol';
import { Attempt, Notice, PlainText, RefusalNotice } from '@sitebridge/ui';
import type { Recording } from '../../shared/recording';
import { sendCommand } from '../send-command';
import { parameterName, paramsOf, slotsOf, templateOf, type Mark, type Slot } from './review';
import { wordsFor } from './step-words';

const SHOWN_CHARS = 200;
const PARTS: Readonly<Record<Slot['part'], string>> = {
  value: 'Value',
  within: 'Row',
  name: 'Name',
  address: 'Address',
};

/** The person names a recording, and marks which of its values are parameters. */
@Component({
  selector: 'sb-review-form',
  imports: [FormsModule, MatButton, MatInputModule, Notice, PlainText, RefusalNotice],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './review-form.component.html',
  styleUrl: './review-form.css',
})
export class ReviewForm {
  readonly siteId = input.required<string>();
  readonly recording = input.required<Recording>();

  protected readonly parts = PARTS;
  protected readonly maxDescription = LIMITS.targetChars;
  protected readonly attempt = new Attempt();
  protected readonly typedName = signal('');
  protected readonly description = signal('');
  protected readonly name = computed(() => snakeCase(this.typedName()) && toolName(this.typedName()));
  /** By the keys of the marked slots, their names as typed. */
  protected readonly names = signal<Readonly<Record<string, string | undefined>>>({});
  private readonly removed = signal<readonly number[]>([]);
  private readonly heading = viewChild.required<ElementRef<HTMLElement>>('heading');

  private readonly slots = computed(() => slotsOf(this.recording().steps));
  private readonly marks = computed(() =>
    this.slots().flatMap((slot): Mark[] => {
      const typed = this.names()[slot.key];
      return typed === undefined || this.removed().includes(slot.step) ? [] : [{ ...slot, name: parameterName(typed) }];
    }),
  );
  protected readonly rows = computed(() =>
    this.recording().steps.flatMap((step, index) => {
      if (this.removed().includes(index)) return [];
      const template = templateOf(step, index, this.marks());
      return { index, template, ...wordsFor(template), slots: this.slots().filter((slot) => slot.step === index) };
    }),
  );

  constructor() {
    // The button that led here has gone, and the keyboard's place with it.
    afterNextRender(() => this.heading().nativeElement.focus());
  }

  protected shown({ type, text }: Slot): string {
    return type === 'boolean' ? (text === 'true' ? 'checked' : 'not checked') : clip(text, SHOWN_CHARS) || '(empty)';
  }

  /** Marking a value marks its repeats. Each can be unmarked on its own. */
  protected mark(slot: Slot, on: boolean): void {
    const alike = this.slots().filter((other) => other === slot || (on && other.suggested === slot.suggested));
    const changes = alike.map(
      ({ key, suggested }) => [key, on ? (this.names()[key] ?? suggested) : undefined] as const,
    );
    this.names.update((names) => ({ ...names, ...Object.fromEntries(changes) }));
  }

  protected rename(slot: Slot, name: string): void {
    const alike = this.slots().filter(
      ({ key, suggested }) => suggested === slot.suggested && this.names()[key] !== undefined,
    );
    this.names.update((names) => ({ ...names, ...Object.fromEntries(alike.map(({ key }) => [key, name])) }));
  }

  protected remove(index: number): void {
    this.removed.update((removed) => [...removed, index]);
    this.heading().nativeElement.focus({ preventScroll: true });
  }

  protected async save(): Promise<void> {
    const tool = this.tool();
    await this.attempt.run(async () =>
      isRefusal(tool) ? tool : sendCommand({ command: 'save_recording', siteId: this.siteId(), tool }),
    );
  }

  protected async discard(): Promise<void> {
    await this.attempt.run(() => sendCommand({ command: 'discard_recording', siteId: this.siteId() }));
  }

  private tool(): SiteTool | Refusal {
    const [name, params, steps] = [this.name(), paramsOf(this.marks()), this.rows().map(({ template }) => template)];
    if (!steps.length) return refuse('invalid_input', 'No step is left. Discard this, and record again.');
    if (!name) return refuse('invalid_input', 'The tool has no name. Give it one, in Latin letters.');
    return isRefusal(params)
      ? params
      : { name, description: this.description().trim(), source: 'recording', params, steps };
  }
}
