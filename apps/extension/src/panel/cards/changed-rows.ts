import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import { MatButton } from '@angular/material/button';
import { counted, PlainText } from '@sitebridge/ui';
import type { CardChange, CardRow } from '../../shared/stored';
import { LongChange } from './long-change';
import { isShort, ShortChange } from './short-change';
import { ValueBox } from './value-box';

/** As many fields as fit beside a record's label in the narrowest panel. */
const MAX_COLUMNS = 2;
const FIRST_TABLE_ROWS = 20;
const FIRST_RECORDS = 5;

function fitsCell(change: CardChange): boolean {
  return isShort(change) && !/\S{19}/.test(`${change.name} ${change.from ?? ''} ${change.to}`);
}

/** The records that a site tool writes, before and after. */
@Component({
  selector: 'sb-changed-rows',
  imports: [LongChange, MatButton, PlainText, ShortChange, ValueBox],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack tight small' },
  templateUrl: './changed-rows.component.html',
  styleUrl: './changed-rows.css',
})
export class ChangedRows {
  readonly rows = input.required<readonly CardRow[]>();

  protected readonly counted = counted;
  protected readonly isShort = isShort;
  protected readonly unfolded = signal(false);
  protected readonly problems = computed(() => this.rows().filter(({ problem }) => problem).length);
  /** Undefined unless the rows make a table: several, with the same few short fields, each once. */
  protected readonly columns = computed(() => {
    const changes = this.rows().flatMap((row) => row.changes);
    const names = [...new Set(changes.map(({ name }) => name))];
    const repeats = this.rows().some((row) => new Set(row.changes.map(({ name }) => name)).size < row.changes.length);
    const fits = names.length <= MAX_COLUMNS && changes.every(fitsCell) && !repeats;
    return this.rows().length > 1 && fits ? names : undefined;
  });
  protected readonly atFirst = computed(() => (this.columns() ? FIRST_TABLE_ROWS : FIRST_RECORDS));
  protected readonly shown = computed(() => (this.unfolded() ? this.rows() : this.rows().slice(0, this.atFirst())));

  protected changeOf({ changes }: CardRow, column: string): CardChange | undefined {
    return changes.find(({ name }) => name === column);
  }
}
