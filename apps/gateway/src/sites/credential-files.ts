import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { DataFolder, type ConnectionRecord } from '../data-folder/data-folder';
import { Catalog } from '../storage/catalog';

/** Keeps one private file for each connection, and no other, for the stdio pipe to read. */
@Injectable()
export class CredentialFiles implements OnApplicationBootstrap {
  private readonly logger = new Logger(CredentialFiles.name);
  /** What this run has written, by path. It starts empty, so each start repairs every file. */
  private written = new Map<string, string>();

  constructor(
    private readonly catalog: Catalog,
    private readonly folder: DataFolder,
  ) {}

  onApplicationBootstrap(): void {
    this.reconcile();
    this.catalog.changed$.subscribe(() => {
      try {
        this.reconcile();
      } catch (error) {
        this.logger.error(error);
      }
    });
  }

  private reconcile(): void {
    const wanted = new Map<string, string>();
    for (const { id, token, siteIds, firstFor, createdAt } of this.catalog.connections.values()) {
      const record: ConnectionRecord = { id, token, siteIds, firstFor, createdAt };
      const file = this.folder.connection(id);
      wanted.set(file.path, JSON.stringify(record));
      if (this.written.get(file.path) !== wanted.get(file.path)) file.write(record);
    }
    const directory = this.folder.file('connections');
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(directory)) {
      const path = join(directory, name);
      if (/^c[\da-f]{8}\.json/.test(name) && !wanted.has(path)) rmSync(path, { force: true });
    }
    this.written = wanted;
  }
}
