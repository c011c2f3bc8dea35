import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PrivateFile } from '../data-folder/data-folder';
import { INSTALL_PATHS } from '../install-paths';
import { digest } from '../runtime/secrets';

/**
 * Chrome goes on running its stored copy of an extension's worker until the manifest's version changes, which a new
 * build need not do. The folder holds only service workers and their caches; sites register theirs again.
 */
export function dropStaleWorker(profile: string): void {
  const lastRun = new PrivateFile<string>(join(profile, 'sitebridge-worker.json'));
  const current = digest(readFileSync(join(INSTALL_PATHS.extension, 'worker.js'), 'utf8'));
  if (lastRun.read() === current) return;
  rmSync(join(profile, 'Default', 'Service Worker'), { recursive: true, force: true });
  lastRun.write(current);
}
