// Runs other programs for the npm scripts. Nothing here may import a dependency: none is installed yet.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const ROOT = dirname(import.meta.dirname);

/** For set-up steps: stdout belongs to what was asked for, such as `--json` or the name that `npm pack` prints. */
export const TO_STDERR = { stdio: ['ignore', 2, 2] };

export function readJson(...path) {
  return JSON.parse(readFileSync(join(ROOT, ...path), 'utf8'));
}

export function succeeds(program, args, options) {
  return spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options }).status === 0;
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}

export function run(program, args, options) {
  if (!succeeds(program, args, options)) fail(`This step failed: ${[program, ...args].join(' ')}`);
}

const PACKAGES = { tsc: 'typescript', playwright: '@playwright/test' };

/** Runs an installed tool by its script, because the shims in node_modules/.bin need a shell on Windows. */
export function tool(name, args, options) {
  const folder = join('node_modules', PACKAGES[name] ?? name);
  const { bin } = readJson(folder, 'package.json');
  run(process.execPath, [join(folder, typeof bin === 'string' ? bin : bin[name]), ...args], options);
}
