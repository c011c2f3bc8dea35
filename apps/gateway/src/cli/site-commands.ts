import { parseAddress, parseOrigins } from '@sitebridge/policy';
import type { NewSite, SiteCheck, SiteView } from '@sitebridge/protocol';
import type { Command } from 'commander';
import { contextOf, type Context } from './context';
import { sitePath } from './dashboard-api';
import { siteState } from './site-state';
import { orFail, table } from './terminal';
import { addToolCommands } from './tool-commands';

export interface SiteOptions {
  readonly name?: string;
  readonly origin?: string[];
}

export function withSiteOptions(command: Command): Command {
  return command
    .option('--name <name>', 'what to call the site')
    .option('--origin <origin>', 'a further allowed origin; may be repeated', (origin, all: string[] = []) => [
      ...all,
      origin,
    ]);
}

/** Checked here as well as in the gateway, so that a mistyped address starts nothing. */
export function newSite(address: string, { name, origin = [] }: SiteOptions): NewSite {
  return { url: orFail(parseAddress(address)).href, name, origins: orFail(parseOrigins(origin)) };
}

export function siteSummary({ id, name, url, origins }: SiteView): Pick<SiteView, 'id' | 'name' | 'url' | 'origins'> {
  return { id, name, url, origins };
}

async function add({ api, terminal }: Context, wanted: NewSite): Promise<void> {
  const site = await api.call<SiteView>('POST', '/api/sites', wanted);
  terminal.result(siteSummary(site), [
    `Added ${site.name} as ${site.id}. It may use ${site.origins.join(', ')}.`,
    `Press "Allow & open" in Chrome's side panel, sign in, then run \`sitebridge site ready ${site.id}\`.`,
  ]);
}

async function list({ api, terminal }: Context): Promise<void> {
  const { sites } = await api.overview();
  const rows = sites.map((site) => [site.id, site.name, site.url, siteState(site).label]);
  terminal.result(
    sites.map(siteSummary),
    rows.length ? table([['ID', 'NAME', 'URL', 'STATE'], ...rows]) : ['No sites yet. Run `sitebridge site add URL`.'],
  );
}

async function ready({ api, terminal }: Context, id: string): Promise<void> {
  const { site, page } = await api.call<SiteCheck>('POST', sitePath(id, '/ready'));
  terminal.result(siteSummary(site), [
    `${site.name} is ready. Its page ${JSON.stringify(page.title)} has ` +
      `${page.links} links, ${page.buttons} buttons and ${page.fields} fields.`,
    ...(page.signIn ? ['That page looks like a sign-in form, so sign in before an AI app uses it.'] : []),
    `For an AI app's configuration, run \`sitebridge config --site ${site.id}\`.`,
  ]);
}

async function remove({ api, terminal }: Context, id: string): Promise<void> {
  const site = await api.site(id);
  await api.call('DELETE', sitePath(id));
  terminal.result(siteSummary(site), [`Removed ${site.name}. No AI app reaches it any more.`]);
}

export function addSiteCommands(program: Command): void {
  const site = program.command('site').description('add, list, check or remove sites, and manage their tools');
  withSiteOptions(site.command('add <url>'))
    .description('add a site, with a first connection')
    .action((url: string, options: SiteOptions) => add(contextOf(program), newSite(url, options)));
  site
    .command('list')
    .description('list the sites')
    .action(() => list(contextOf(program)));
  site
    .command('ready <id>')
    .description('read the signed-in page and let AI apps in, like "Create MCP" in the dashboard')
    .action((id: string) => ready(contextOf(program), id));
  site
    .command('remove <id>')
    .description('remove a site and cut its AI apps off')
    .action((id: string) => remove(contextOf(program), id));
  addToolCommands(program, site);
}
