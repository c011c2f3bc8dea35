import {
  ChangeDetectionStrategy,
  Component,
  computed,
  input,
  linkedSignal,
  signal,
  type TemplateRef,
} from '@angular/core';
import { counted } from '../words';
import { ToolGroup } from './tool-group';
import { inSteadyOrder, searchTools, type ListedTool } from './tool-search';

const FILTERS = {
  All: () => true,
  On: ({ enabled }) => enabled,
  Off: ({ enabled }) => !enabled,
  Pinned: ({ pinned }) => pinned,
} satisfies Record<string, (tool: ListedTool) => boolean>;

/** A site's tools with a search, those that read apart from the others. Its content goes above those that read. */
@Component({
  selector: 'sb-tool-list',
  imports: [ToolGroup],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  template: `
    <div class="row">
      <input
        #field
        class="field grow"
        type="search"
        aria-label="Find a tool"
        placeholder="Find a tool"
        spellcheck="false"
        (input)="query.set(field.value)"
      />
      <select #select class="field" aria-label="Tools to list" (change)="filter.set($any(select.value))">
        @for (name of filters; track name) {
          <option>{{ name }}</option>
        }
      </select>
    </div>
    <p class="muted small" aria-live="polite" [class.cdk-visually-hidden]="found().length">{{ outcome() }}</p>
    @let search = filter() + query();
    @if (reading().length) {
      <sb-tool-group
        heading="Tools that read"
        [tools]="reading()"
        [row]="row()"
        [identity]="identity()"
        [search]="search"
      >
        <ng-content />
      </sb-tool-group>
    }
    @if (changing().length) {
      <sb-tool-group
        heading="Tools that change things"
        [tools]="changing()"
        [row]="row()"
        [identity]="identity()"
        [search]="search"
      />
    }
  `,
})
export class ToolList {
  readonly tools = input.required<readonly ListedTool[]>();
  /** Draws one tool, which is its implicit context. */
  readonly row = input.required<TemplateRef<unknown>>();
  /** For rows with switches: a tool that arrives goes last, and one whose content changes gets a new row. */
  readonly steady = input(false);

  protected readonly identity = computed(() => (this.steady() ? 'hash' : 'name'));
  protected readonly filters = Object.keys(FILTERS);
  protected readonly filter = signal<keyof typeof FILTERS>('All');
  protected readonly query = signal('');
  private readonly ordered = linkedSignal<readonly ListedTool[], ListedTool[]>({
    source: this.tools,
    computation: (tools, previous) => inSteadyOrder(tools, this.steady() ? previous?.value : []),
  });
  protected readonly found = computed(() => searchTools(this.ordered().filter(FILTERS[this.filter()]), this.query()));
  /** All that match the search, on whatever page. */
  readonly reading = computed(() => this.found().filter(({ effect }) => effect === 'read'));
  protected readonly changing = computed(() => this.found().filter(({ effect }) => effect !== 'read'));
  protected readonly outcome = computed(() =>
    this.found().length ? `${counted(this.found().length, 'tool')} listed` : 'No tool matches.',
  );
}
