import { chmodSync, closeSync, openSync, rmSync } from 'node:fs';
import { refuse, type Refusal } from '@sitebridge/protocol';
import { Kysely, SqliteDialect, type SqliteDatabase } from 'kysely';
import { Database as Sqlite, type JSValue } from 'node-sqlite3-wasm';
import type { DataFolder } from '../data-folder/data-folder';
import { MIGRATIONS } from './migrations';
import { Statements } from './statements';
import type { Tables } from './tables';

export const DATABASE_FILE = 'sitebridge.db';

function forKysely(sqlite: Sqlite, statements: Statements): SqliteDatabase {
  return {
    // Kysely closes only a database that it has used, so `Database.close` does it.
    close: () => undefined,
    prepare: (sql) => ({
      reader: /^\s*(?:select|with|pragma)\b|\breturning\b/i.test(sql),
      all: (values) => sqlite.all(sql, values as JSValue[]),
      run: (values) => statements.run(sql, values as JSValue[]),
      iterate: (values) => sqlite.all(sql, values as JSValue[]).values(),
    }),
  };
}

export class Database extends Kysely<Tables> {
  constructor(
    private readonly sqlite: Sqlite,
    private readonly statements = new Statements(sqlite),
  ) {
    super({ dialect: new SqliteDialect({ database: forKysely(sqlite, statements) }) });
  }

  close(): void {
    this.statements.clear();
    this.sqlite.close();
  }
}

/** Checks before it writes anything, so that a database that it refuses stays as it was. */
function prepare(sqlite: Sqlite, path: string): Refusal | undefined {
  // This build has no shared memory, so its write-ahead log works only under an exclusive lock.
  sqlite.exec('pragma locking_mode = exclusive');
  const version = Number(sqlite.get('pragma user_version')?.['user_version']);
  if (version > MIGRATIONS.length) {
    return refuse(
      'invalid_input',
      `${path} was written by a newer SiteBridge. Upgrade SiteBridge, or give another --data-dir.`,
    );
  }
  if (sqlite.get('pragma quick_check(1)')?.['quick_check'] !== 'ok') throw new Error('it is damaged');
  sqlite.exec('pragma journal_mode = wal; pragma synchronous = normal; pragma foreign_keys = on');
  for (const [index, migration] of MIGRATIONS.entries()) {
    if (index >= version) sqlite.exec(`begin; ${migration}; pragma user_version = ${index + 1}; commit`);
  }
  return undefined;
}

/** The caller must hold the folder's lock. */
export function openDatabase(folder: DataFolder): Database | Refusal {
  const path = folder.file(DATABASE_FILE);
  // SQLite's own lock, which a killed gateway leaves behind.
  rmSync(`${path}.lock`, { recursive: true, force: true });
  closeSync(openSync(path, 'a', 0o600));
  chmodSync(path, 0o600);
  const sqlite = new Sqlite(path);
  let refusal: Refusal | undefined;
  try {
    refusal = prepare(sqlite, path);
  } catch (error) {
    refusal = refuse(
      'invalid_input',
      `The database ${path} is damaged or unreadable (${(error as Error).message}), and was left as it is. ` +
        'Restore it from a backup, or move it away to start afresh.',
    );
  }
  if (refusal) sqlite.close();
  else chmodSync(`${path}.lock`, 0o700);
  return refusal ?? new Database(sqlite);
}
