import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS, refuse, type PairingCode, type Refusal } from '@sitebridge/protocol';
import type { Command } from 'commander';
import { INSTALL_PATHS } from '../install-paths';
import { contextOf, type Context } from './context';
import { showOnDesktop } from './desktop';
import { orFail, table } from './terminal';

interface ExtensionOptions {
  readonly minimal?: boolean;
  readonly open?: boolean;
}

export function builtExtension(minimal = false): string | Refusal {
  const path = minimal ? INSTALL_PATHS.minimalExtension : INSTALL_PATHS.extension;
  if (existsSync(join(path, 'manifest.json'))) return path;
  return refuse('not_found', `There is no extension in ${path}. Run \`npm run build\`, or install SiteBridge again.`);
}

async function extension({ terminal }: Context, { minimal, open }: ExtensionOptions): Promise<void> {
  const path = orFail(builtExtension(minimal));
  terminal.result({ path }, [
    path,
    '',
    'Open chrome://extensions, switch on "Developer mode", press "Load unpacked" and choose this folder.',
  ]);
  if (open) await showOnDesktop(path);
}

async function pair({ api, terminal }: Context): Promise<void> {
  const { gateway } = await api.overview();
  const { code } = await api.call<PairingCode>('POST', '/api/pairing-codes');
  terminal.result({ code }, [
    ...table([
      ['Gateway address', gateway.url],
      ['Pairing code', code],
    ]),
    '',
    `Enter these in SiteBridge's side panel and press "Pair Chrome", within ${LIMITS.pairingCodeMs / 60_000} minutes.`,
  ]);
}

export function addBrowserCommands(program: Command): void {
  program
    .command('extension')
    .description('show the folder to load into Chrome')
    .option('--minimal', 'the build without the debugger permission')
    .option('--open', 'open the folder')
    .action((options: ExtensionOptions) => extension(contextOf(program), options));
  program
    .command('pair')
    .description('make a pairing code for the side panel')
    .action(() => pair(contextOf(program)));
}
