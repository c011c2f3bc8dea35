import {
  DEFAULT_PORT,
  isRefusal,
  LIMITS,
  type ManagedBrowserView,
  type NewSite,
  type SiteView,
} from '@sitebridge/protocol';
import type { Command } from 'commander';
import { contextOf, portOption, type Context, type GlobalOptions } from './context';
import { sitePath } from './dashboard-api';
import { runGateway } from './foreground';
import { newSite, siteSummary, withSiteOptions, type SiteOptions } from './site-commands';

interface PortOption {
  readonly port?: number;
}

const IN_THE_PANEL = [
  'Chrome is open on a profile of its own, with SiteBridge in its side panel.',
  '  1. Press "Allow & open" there.',
  '  2. Sign in to the site. The login stays in that profile.',
  '  3. Give your AI app this configuration:',
];
const NO_DISPLAY = [
  'There is no display, so Chrome runs headless, and nobody can press "Allow & open" or approve a change.',
  'Stop the gateway, and run this again on a desktop. The configuration for your AI app stays the same:',
];

async function findOrAdd({ api }: Context, wanted: NewSite): Promise<SiteView> {
  const known = (await api.overview()).sites.find(({ url }) => url === wanted.url);
  if (!known) return api.call('POST', '/api/sites', wanted);
  const origins = [...known.origins, ...(wanted.origins ?? [])];
  return api.call('PATCH', sitePath(known.id), { name: wanted.name, origins });
}

async function openSite(context: Context, wanted: NewSite): Promise<void> {
  const { api, terminal } = context;
  const site = await findOrAdd(context, wanted);
  const { visible } = await api.call<ManagedBrowserView>('POST', sitePath(site.id, '/managed-browser?ready=true'));
  const { stdio } = await api.configs({ site: site.id });
  terminal.result({ site: siteSummary(site), visible, ...stdio }, [
    ...(visible ? IN_THE_PANEL : NO_DISPLAY),
    '',
    JSON.stringify(stdio, null, 2),
  ]);
}

async function open(context: Context, wanted: NewSite, port?: number): Promise<void> {
  const { folder, api, terminal } = context;
  if (!isRefusal(await api.ifRunning('GET', '/api/health'))) return openSite(context, wanted);
  // The last port first, since browsers are paired with an address.
  const last = folder.lastStart.read();
  const gateway = await runGateway({
    dataDir: folder.path,
    port: port ?? last?.port ?? DEFAULT_PORT,
    approvalWaitSeconds: last?.approvalWaitSeconds ?? LIMITS.defaultApprovalWaitSeconds,
  });
  try {
    await openSite(context, wanted);
    terminal.say('', `Dashboard: ${gateway.setupLink}`, 'Press Ctrl+C to stop the gateway and close Chrome.');
    await gateway.closed;
  } finally {
    await gateway.close();
  }
}

export function addOpenCommands(program: Command): void {
  withSiteOptions(program.command('open <url>'))
    .description('open a site in a managed Chrome that is already paired')
    .addOption(portOption())
    .action((url: string, options: SiteOptions & PortOption) =>
      open(contextOf(program), newSite(url, options), options.port),
    );
  program
    .command('demo')
    .description('try SiteBridge on a built-in practice site')
    .addOption(portOption())
    .action(async ({ port }: PortOption) => {
      const { runDemo } = await import('../demo/main');
      await runDemo({ ...program.opts<GlobalOptions>(), port });
    });
}
