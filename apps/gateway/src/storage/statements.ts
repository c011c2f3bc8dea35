import type { Database as Sqlite, JSValue, RunResult, Statement } from 'node-sqlite3-wasm';

const KEPT = 32;
/** A longer statement is a batch of rows, whose size seldom comes again. */
const KEPT_CHARS = 1_000;

/** Keeps writing statements compiled: the journal runs the same few for each action. */
export class Statements {
  private readonly compiled = new Map<string, Statement>();

  constructor(private readonly sqlite: Sqlite) {}

  run(sql: string, values: JSValue[]): RunResult {
    if (sql.length > KEPT_CHARS) return this.sqlite.run(sql, values);
    let statement = this.compiled.get(sql);
    if (!statement) {
      if (this.compiled.size >= KEPT) this.clear();
      this.compiled.set(sql, (statement = this.sqlite.prepare(sql)));
    }
    try {
      return statement.run(values);
    } catch (error) {
      // A statement that has failed cannot be reset. Finalizing it throws the same error again.
      this.compiled.delete(sql);
      statement.finalize();
      throw error;
    }
  }

  clear(): void {
    for (const statement of this.compiled.values()) statement.finalize();
    this.compiled.clear();
  }
}
