import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

function aptGet(...args: string[]) {
  spawnSync('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=200', ...args], {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

/** Gives what `find` finds. When that is nothing, root gets Debian's package, and anyone else `advice`. */
export function findOrInstall<Found>(find: () => Found | undefined, debianPackage: string, advice: string): Found {
  let found = find();
  if (found === undefined && process.getuid?.() === 0 && existsSync('/usr/bin/apt-get')) {
    aptGet('update');
    aptGet('install', '-y', '--no-install-recommends', debianPackage);
    found = find();
  }
  if (found === undefined) throw new Error(`Install ${debianPackage} (Debian, Ubuntu), or ${advice}.`);
  return found;
}
