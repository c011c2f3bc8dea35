import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Installs the packages of a folder with a lockfile of its own, unless that very lockfile is installed. */
export function installSidePackage(folder: string) {
  const lockfile = readFileSync(join(folder, 'package-lock.json'), 'utf8');
  const stamp = join(folder, 'node_modules', '.installed-lockfile');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lockfile) return;
  execSync('npm ci --include=dev --prefix . --no-audit --no-fund --loglevel error', {
    cwd: folder,
    stdio: ['ignore', 2, 2],
  });
  writeFileSync(stamp, lockfile);
}
