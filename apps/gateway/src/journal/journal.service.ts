import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { sql } from 'kysely';
import type { Subscription } from 'rxjs';
import { Clock } from '../runtime/clock';
import { Database } from '../storage/database';
import type { JournalRow } from '../storage/tables';

export const JOURNAL_ROWS = 20_000;
const ROWS_PER_INSERT = 500;
const BATCH_MS = 1_000;

/** Who did what, when and where, with the decision and the outcome. A row has no room for arguments or page content. */
@Injectable()
export class JournalService implements OnApplicationShutdown {
  private readonly logger = new Logger('Journal');
  private readonly pending = new Map<string, JournalRow>();
  private writing = Promise.resolve();
  private batch?: Subscription;
  private stopped = false;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Adds or replaces a row, within a second. */
  record(row: JournalRow): void {
    if (this.stopped) return;
    this.pending.set(row.id, row);
    this.batch ??= this.clock.after(BATCH_MS).subscribe(() => void this.flush());
  }

  /** Writes what is pending, just after the current answer has gone out. Never rejects: a full disk must not stop calls. */
  flush(): Promise<void> {
    this.writing = this.writing
      .then(() => new Promise((resolve) => setImmediate(resolve)))
      .then(() => this.write())
      .catch((error: unknown) => this.logger.error(error));
    return this.writing;
  }

  async find(id: string): Promise<JournalRow | undefined> {
    return (
      this.pending.get(id) ?? this.database.selectFrom('journal').selectAll().where('id', '=', id).executeTakeFirst()
    );
  }

  /** The actions whose ending an earlier run of the gateway never learnt. */
  unfinished(): Promise<JournalRow[]> {
    return this.database
      .selectFrom('journal')
      .selectAll()
      .where('state', 'in', ['approval_required', 'running'])
      .execute();
  }

  onApplicationShutdown(): Promise<void> {
    this.stopped = true;
    return this.flush();
  }

  private async write(): Promise<void> {
    const rows = [...this.pending.values()];
    this.pending.clear();
    this.batch?.unsubscribe();
    this.batch = undefined;
    if (!rows.length) return;
    await this.database.transaction().execute(async (tables) => {
      for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
        await tables
          .insertInto('journal')
          .values(rows.slice(start, start + ROWS_PER_INSERT))
          .onConflict((conflict) =>
            conflict.column('id').doUpdateSet(({ ref }) => ({
              effect: ref('excluded.effect'),
              decision: ref('excluded.decision'),
              state: ref('excluded.state'),
              errorCode: ref('excluded.errorCode'),
              expiresAt: ref('excluded.expiresAt'),
            })),
          )
          .execute();
      }
      await sql`delete from journal where rowid <= (select max(rowid) from journal) - ${JOURNAL_ROWS}`.execute(tables);
    });
  }
}
