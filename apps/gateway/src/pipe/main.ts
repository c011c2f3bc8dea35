import { parseArgs } from 'node:util';
import { DataFolder } from '../data-folder/data-folder';
import { NOTHING_CHOSEN, type Choice } from '../gateway-link/choose-connection';
import { McpEndpoint } from './mcp-endpoint';
import { keepMemorySmall } from './memory';
import { serveStdio } from './serve-stdio';

const OPTIONS = {
  site: { type: 'string' },
  connection: { type: 'string' },
  'data-dir': { type: 'string' },
  json: { type: 'boolean' },
} as const;

/** Serves this process's stdin and stdout, and then ends it. */
export async function runPipe(folder: DataFolder, choice: Choice): Promise<void> {
  if (choice.site === undefined && choice.connection === undefined) return fail(NOTHING_CHOSEN.message);
  // The AI app has gone, and nobody is left to answer.
  process.stdout.on('error', () => process.exit());
  const carried = keepMemorySmall();
  await serveStdio(new McpEndpoint(folder, choice), process.stdin, {
    write(line) {
      process.stdout.write(line);
      carried(line.length);
    },
  });
  // A gateway that is still starting would hold this process.
  process.stdout.write('', () => process.exit());
}

function fail(message: string): void {
  process.stderr.write(`sitebridge mcp: ${message}\n`);
  process.exitCode = 1;
}

export async function main(args: string[]): Promise<void> {
  let values;
  try {
    ({ values } = parseArgs({ args, options: OPTIONS }));
  } catch (error) {
    return fail(`${(error as Error).message}\nSee \`sitebridge mcp --help\`.`);
  }
  await runPipe(new DataFolder(values['data-dir']), values);
}
