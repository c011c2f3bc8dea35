import { refuse, VERSION, type Refusal } from '@sitebridge/protocol';
import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { addBrowserCommands } from './browser-commands';
import { addDoctorCommand } from './doctor';
import { addGatewayCommands } from './gateway-commands';
import { addMcpCommands } from './mcp-commands';
import { addOpenCommands } from './open-commands';
import { addSiteCommands } from './site-commands';
import { isCommandFailure, Terminal } from './terminal';

/** An unset shell variable would otherwise make the current folder the data folder. */
function folderPath(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('Give the path of a folder.');
}

function createProgram(): Command {
  const program = new Command('sitebridge')
    .description('Turns a website that you are signed in to into an MCP server, with approvals in Chrome.')
    .version(VERSION)
    .option('--data-dir <folder>', 'where SiteBridge keeps its state (default: ~/.sitebridge)', folderPath)
    .option('--json', 'print JSON')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
  addGatewayCommands(program);
  addDoctorCommand(program);
  addOpenCommands(program);
  addBrowserCommands(program);
  addSiteCommands(program);
  addMcpCommands(program);
  return program;
}

function refusalFor(error: unknown): Refusal {
  if (isCommandFailure(error)) return error.refusal;
  if (error instanceof CommanderError) {
    const cause = error.code === 'commander.help' ? 'Name a subcommand.' : error.message.replace(/^error: /, '');
    return refuse('invalid_input', `${cause}\nSee \`sitebridge --help\`.`);
  }
  return refuse('internal_error', `${error instanceof Error ? error.message : error}\nRun \`sitebridge doctor\`.`);
}

export async function main(args: string[]): Promise<void> {
  // Whoever started a background gateway stops reading after the first line, and so does `| head`.
  process.stdout.on('error', () => undefined);
  try {
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    const showedHelp = error instanceof CommanderError && error.exitCode === 0;
    if (!showedHelp) new Terminal(args.includes('--json')).fail(refusalFor(error));
  }
}
