import { setTimeout as delay } from 'node:timers/promises';
import { DEFAULT_PORT, isRefusal, LIMITS, refuse, type Overview } from '@sitebridge/protocol';
import type { Command } from 'commander';
import { contextOf, portOption, wholeNumber, type Context } from './context';
import { showOnDesktop } from './desktop';
import { runGateway } from './foreground';
import { siteState } from './site-state';
import { CommandFailure, orFail, table } from './terminal';

const STOP_MS = 15_000;
const POLL_MS = 25;

interface StartOptions {
  readonly port: number;
  readonly open: boolean;
  readonly approvalWait: number;
}

async function start({ folder, terminal }: Context, { port, open, approvalWait }: StartOptions): Promise<void> {
  const { url, setupLink, closed } = await runGateway({
    dataDir: folder.path,
    port,
    approvalWaitSeconds: approvalWait,
  });
  terminal.result({ url, setupLink }, [
    `SiteBridge is running at ${url}. Press Ctrl+C to stop it.`,
    '',
    'Set it up in the dashboard. This link is its key, so keep it to yourself:',
    `  ${setupLink}`,
  ]);
  if (open) await showOnDesktop(setupLink);
  await closed;
}

async function stop({ folder, api, terminal }: Context): Promise<void> {
  const pid = folder.gateway.read()?.pid;
  const answer = await api.ifRunning('POST', '/api/stop');
  if (isRefusal(answer) && answer.code === 'gateway_offline') {
    return terminal.result({ stopped: false }, ['The gateway is not running.']);
  }
  // A gateway may close the socket before its answer is out.
  if (isRefusal(answer) && answer.code !== 'outcome_lost') throw new CommandFailure(answer);
  for (const deadline = Date.now() + STOP_MS; folder.gateway.read()?.pid === pid; await delay(POLL_MS)) {
    if (Date.now() > deadline) {
      throw new CommandFailure(refuse('internal_error', `The gateway has not stopped yet. End its process, ${pid}.`));
    }
  }
  terminal.result({ stopped: true }, ['The gateway has stopped.']);
}

function section(title: string, rows: readonly string[][], ifEmpty: string): string[] {
  return ['', title, ...table(rows.length ? rows : [[ifEmpty]], '  ')];
}

async function status({ folder, api, terminal }: Context): Promise<void> {
  const answer = await api.ifRunning<Overview>('GET', '/api/overview');
  if (isRefusal(answer) && answer.code === 'gateway_offline') {
    process.exitCode = 1;
    return terminal.result({ running: false, reason: answer.message }, [answer.message]);
  }
  const { gateway, browsers, sites, connections } = orFail(answer);
  const { url, version } = gateway;
  const setupLink = `${url}/#token=${folder.dashboard.read()?.token}`;
  terminal.result({ running: true, url, version, setupLink, browsers, sites, connections }, [
    `SiteBridge ${version} is running at ${url}, on ${folder.path}.`,
    `Dashboard: ${setupLink}`,
    ...section(
      'Browsers',
      browsers.map(({ name, online }) => [name, online ? 'online' : 'offline']),
      'None. Run `sitebridge pair`.',
    ),
    ...section(
      'Sites',
      sites.map((site) => [site.id, site.name, site.url, siteState(site).label]),
      'None. Run `sitebridge site add URL`.',
    ),
    ...section(
      'Connections',
      connections.map(({ id, name, siteIds }) => [id, name, `reaches ${siteIds.join(', ')}`]),
      'None.',
    ),
  ]);
}

export function addGatewayCommands(program: Command): void {
  program
    .command('start')
    .description('run the gateway in the foreground')
    .addOption(portOption().default(DEFAULT_PORT))
    .option('--no-open', 'do not open the dashboard')
    .option(
      '--approval-wait <seconds>',
      'how long a call waits for a decision before it answers approval_required',
      wholeNumber(LIMITS.maxApprovalWaitSeconds),
      LIMITS.defaultApprovalWaitSeconds,
    )
    .action((options: StartOptions) => start(contextOf(program), options));
  program
    .command('stop')
    .description('stop the gateway')
    .action(() => stop(contextOf(program)));
  program
    .command('status')
    .description("show the dashboard's link, and the browsers, sites and connections")
    .action(() => status(contextOf(program)));
}
