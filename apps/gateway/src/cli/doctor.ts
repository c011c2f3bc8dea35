import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { DEFAULT_PORT, isRefusal, VERSION, type Overview, type Refusal } from '@sitebridge/protocol';
import type { Command } from 'commander';
import type { DataFolder } from '../data-folder/data-folder';
import { LOOPBACK } from '../gateway-link/http-exchange';
import { builtExtension } from './browser-commands';
import { contextOf, type Context } from './context';
import { siteState } from './site-state';
import { table } from './terminal';

/** `todo` is a step of the set-up that has not been taken yet. Only `broken` fails the subcommand. */
type Finding = readonly [state: 'ok' | 'todo' | 'broken', detail: string];

function found(path: string | Refusal, ifMissing: Finding[0]): Finding {
  return isRefusal(path) ? [ifMissing, path.message] : ['ok', path];
}

function checkFolder(folder: DataFolder): Finding {
  const { path } = folder;
  if (!existsSync(path)) return ['ok', `${path} will be made at the first start.`];
  const stats = statSync(path);
  if (!stats.isDirectory()) return ['broken', `${path} is not a folder. Choose another with --data-dir.`];
  try {
    accessSync(path, constants.R_OK | constants.W_OK | constants.X_OK);
    for (const file of [folder.gateway, folder.lastStart, folder.dashboard]) file.read();
  } catch (error) {
    return ['broken', `${(error as Error).message} Make it yours to read and write, or delete a damaged file.`];
  }
  const isShared = process.platform !== 'win32' && (stats.mode & 0o077) !== 0;
  return isShared ? ['broken', `Other users can look into ${path}. Run \`chmod 700\` on it.`] : ['ok', path];
}

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().on('error', () => resolve(false));
    server.listen(port, LOOPBACK, () => server.close(() => resolve(true)));
  });
}

async function checkPort(folder: DataFolder): Promise<Finding> {
  const port = folder.lastStart.read()?.port ?? DEFAULT_PORT;
  if (await isFree(port)) return ['todo', 'It is not running. Run `sitebridge start`.'];
  return [
    'broken',
    `Another program has port ${port}. Close it, or run \`sitebridge start --port\` with another port.`,
  ];
}

function checkVersion({ gateway: { url, version } }: Overview): Finding {
  if (version === VERSION) return ['ok', `It is running at ${url}.`];
  return [
    'broken',
    `Version ${version} is running, and this is ${VERSION}. Run \`sitebridge stop\` and start it again.`,
  ];
}

function checkPairing({ browsers }: Overview): Finding {
  const online = browsers.filter((browser) => browser.online);
  if (online.length) return ['ok', `Online: ${online.map(({ name }) => name).join(', ')}.`];
  if (browsers.length) return ['todo', 'No paired Chrome is online. Open it, and look at the side panel.'];
  return ['todo', 'No Chrome is paired. Run `sitebridge extension` and `sitebridge pair`, or `sitebridge open URL`.'];
}

function checkSites({ sites }: Overview): Finding {
  if (!sites.length) return ['todo', 'There are none. Run `sitebridge site add URL`.'];
  const steps = sites.flatMap((site) => {
    const { label, next } = siteState(site);
    return next ? `${site.name}: ${label}. ${next}` : [];
  });
  return steps.length ? ['todo', steps.join(' ')] : ['ok', `Ready: ${sites.map(({ name }) => name).join(', ')}.`];
}

async function checkGateway({ folder, api }: Context): Promise<Record<string, Finding>> {
  const overview = await api.ifRunning<Overview>('GET', '/api/overview');
  if (isRefusal(overview)) return { Gateway: await checkPort(folder) };
  return { Gateway: checkVersion(overview), Pairing: checkPairing(overview), Sites: checkSites(overview) };
}

async function doctor(context: Context): Promise<void> {
  // Loaded late, since the other subcommands would pay for it at each start.
  const { findChrome } = await import('../managed-browser/find-chrome');
  const folder = checkFolder(context.folder);
  const findings: Record<string, Finding> = {
    // The launcher has already turned an older one away.
    Node: ['ok', process.version],
    'Data folder': folder,
    Extension: found(builtExtension(), 'broken'),
    Chrome: found(findChrome(), 'todo'),
    ...(folder[0] === 'ok' && (await checkGateway(context))),
  };
  const checks = Object.entries(findings).map(([name, [state, detail]]) => ({ name, state, detail }));
  const ok = checks.every(({ state }) => state !== 'broken');
  context.terminal.result({ ok, checks }, table(checks.map(({ name, state, detail }) => [state, name, detail])));
  if (!ok) process.exitCode = 1;
}

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check the set-up, and say how to fix what is wrong')
    .action(() => doctor(contextOf(program)));
}
