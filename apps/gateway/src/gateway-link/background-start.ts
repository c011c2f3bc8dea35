import { spawn } from 'node:child_process';
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { refuse, type Refusal } from '@sitebridge/protocol';
import type { DataFolder } from '../data-folder/data-folder';
import { INSTALL_PATHS } from '../install-paths';
import { parseJson } from './http-exchange';

const LOG_FILE = 'gateway.log';
const START_MS = 20_000;
const RIVAL_MS = 1_500;
const POLL_MS = 50;

function startArguments(folder: DataFolder): string[] {
  const last = folder.lastStart.read();
  const options = last ? ['--port', `${last.port}`, '--approval-wait', `${last.approvalWaitSeconds}`] : [];
  return [INSTALL_PATHS.bin, 'start', '--no-open', '--json', '--data-dir', folder.path, ...options];
}

/** Runs `sitebridge start` so that it outlives this process. Gives the reason if it did not come up. */
function launch(folder: DataFolder): Promise<string | undefined> {
  mkdirSync(folder.path, { recursive: true, mode: 0o700 });
  const log = openSync(folder.file(LOG_FILE), 'a', 0o600);
  const child = spawn(process.execPath, startArguments(folder), {
    cwd: folder.path,
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'pipe', log],
  });
  closeSync(log);
  child.unref();

  const seeLog = `See ${folder.file(LOG_FILE)}, or run \`sitebridge doctor\`.`;
  return new Promise<string | undefined>((resolve) => {
    let output = '';
    child.stdout?.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk;
      for (const line of output.split('\n')) {
        const report = parseJson(line) as { url?: string; error?: Refusal } | null | undefined;
        if (report?.url ?? report?.error) resolve(report.error?.message);
      }
    });
    child.on('error', (error) => resolve(`${error.message}. ${seeLog}`));
    child.on('close', () => resolve(`It ended at once. ${seeLog}`));
    setTimeout(() => resolve(`It is taking too long. ${seeLog}`), START_MS).unref();
  }).finally(() => child.stdout?.destroy());
}

async function comesUp(isUp: () => Promise<boolean>): Promise<boolean> {
  for (const deadline = Date.now() + RIVAL_MS; Date.now() < deadline; await delay(POLL_MS)) {
    if (await isUp()) return true;
  }
  return false;
}

/**
 * A start also fails when another gateway holds the folder. If that one is starting it will answer in a moment,
 * and if it is stopping, a second start will get the folder.
 */
export async function startInBackground(
  folder: DataFolder,
  isUp: () => Promise<boolean>,
): Promise<Refusal | undefined> {
  if (!(await launch(folder)) || (await comesUp(isUp))) return undefined;
  const reason = await launch(folder);
  if (!reason || (await isUp())) return undefined;
  return refuse('gateway_offline', `The gateway is not running and could not be started. ${reason}`);
}
