import { refuse, VERSION, type Refusal } from '@sitebridge/protocol';
import type { ToolResult } from '@sitebridge/tools';
import type { Command } from 'commander';
import { NOTHING_CHOSEN, type Choice } from '../gateway-link/choose-connection';
import { parseJson } from '../gateway-link/http-exchange';
import { messageOf } from '../pipe/json-rpc';
import { runPipe } from '../pipe/main';
import { McpEndpoint } from '../pipe/mcp-endpoint';
import { Pipe } from '../pipe/pipe';
import { contextOf, type Context } from './context';
import { CommandFailure } from './terminal';

type ConfigOptions = Choice & { readonly http?: boolean };

function fail(refusal: Refusal): never {
  throw new CommandFailure(refusal);
}

function withChoice(command: Command): Command {
  return command
    .option('--site <id>', 'the site; alone, it means its first connection')
    .option('--connection <id>', 'the connection; alone, it means its only site')
    .hook('preAction', () => {
      const { site, connection } = command.opts<Choice>();
      if (site === undefined && connection === undefined) fail(NOTHING_CHOSEN);
    });
}

async function config({ api, terminal }: Context, options: ConfigOptions): Promise<void> {
  const configuration = (await api.configs(options))[options.http ? 'http' : 'stdio'];
  terminal.result(configuration, [JSON.stringify(configuration, null, 2)]);
}

async function call({ folder, terminal }: Context, choice: Choice, name: string, json: string): Promise<void> {
  const args = parseJson(json);
  if (typeof args !== 'object' || args === null || Array.isArray(args)) {
    fail(refuse('invalid_input', `The arguments are not a JSON object. Write them like '{"target": "e12"}'.`));
  }
  const pipe = new Pipe(new McpEndpoint(folder, choice), () => undefined);
  await pipe.handle({
    jsonrpc: '2.0',
    id: 0,
    method: 'initialize',
    params: {
      protocolVersion: '2025-11-25',
      capabilities: {},
      clientInfo: { name: 'sitebridge call', version: VERSION },
    },
  });
  const reply = await pipe.handle({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name, arguments: args },
  });
  pipe.close();

  const response = reply && messageOf(reply);
  if (!response?.result)
    fail(refuse('invalid_input', `${response?.error?.message}\nSee \`sitebridge site tools ID\`.`));
  const result = response.result as ToolResult;
  const texts = result.content.map((part) =>
    part.type === 'text' ? part.text : `(${part.mimeType}; --json prints it in base64)`,
  );
  terminal.result(result, texts);
  if (result.isError) process.exitCode = 1;
}

export function addMcpCommands(program: Command): void {
  withChoice(program.command('config'))
    .description("show an AI app's configuration")
    .option('--http', 'for Streamable HTTP; this one holds the token')
    .action((options: ConfigOptions) => config(contextOf(program), options));
  withChoice(program.command('mcp'))
    .description('serve MCP on stdin and stdout, for an AI app')
    .action((choice: Choice) => runPipe(contextOf(program).folder, choice));
  withChoice(program.command('call <tool> [json]'))
    .description('call one tool, as an AI app would')
    .action((tool: string, json: string | undefined, choice: Choice) =>
      call(contextOf(program), choice, tool, json ?? '{}'),
    );
}
