import { chmodSync, mkdirSync } from 'node:fs';
import { isRefusal, randomHex, type Refusal } from '@sitebridge/protocol';
import type { DataFolder } from '../data-folder/data-folder';
import { openDatabase, type Database } from './database';
import { lockFolder } from './folder-lock';

export interface Storage {
  readonly database: Database;
  readonly dashboardToken: string;
  close(): void;
}

function dashboardToken({ dashboard }: DataFolder): string {
  const stored: unknown = dashboard.read()?.token;
  const token = typeof stored === 'string' && stored ? stored : randomHex();
  if (token !== stored) dashboard.write({ token });
  return token;
}

/** Takes the data folder for this gateway alone. Throws what the file system throws. */
export async function openStorage(folder: DataFolder): Promise<Storage | Refusal> {
  mkdirSync(folder.path, { recursive: true, mode: 0o700 });
  chmodSync(folder.path, 0o700);
  const lock = await lockFolder(folder);
  if (isRefusal(lock)) return lock;
  let storage: Storage | undefined;
  try {
    const token = dashboardToken(folder);
    const database = openDatabase(folder);
    if (isRefusal(database)) return database;
    storage = {
      database,
      dashboardToken: token,
      close() {
        try {
          database.close();
          folder.gateway.remove();
        } finally {
          lock.release();
        }
      },
    };
    return storage;
  } finally {
    if (!storage) lock.release();
  }
}
