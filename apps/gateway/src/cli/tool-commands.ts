import { readFile, stat } from 'node:fs/promises';
import {
  LIMITS,
  refuse,
  type ImportReport,
  type Refusal,
  type SiteToolList,
  type SiteToolView,
  type ToolOutcome,
  type ToolsFile,
} from '@sitebridge/protocol';
import type { ToolDefinition } from '@sitebridge/tools';
import type { Command } from 'commander';
import { FILE_TOO_LARGE, textOfFile } from '../site-tools/file-text';
import { contextOf, type Context } from './context';
import { sitePath } from './dashboard-api';
import { orFail } from './terminal';

function siteToolLines({ name, description, effect, enabled, pinned, does, tool }: SiteToolView): string[] {
  const head = `${name} (site tool, ${effect}, ${enabled ? 'on' : 'off'}${pinned ? ', pinned' : ''})`;
  return [
    head,
    ...[description, ...does, JSON.stringify(tool.params)].map((line) => `  ${line.replace(/\s+/g, ' ')}`),
    '',
  ];
}

async function tools({ api, terminal }: Context, id: string): Promise<void> {
  const listed = await api.call<ToolDefinition[]>('GET', sitePath(id, '/tools'));
  const { tools: own, notes } = await api.call<SiteToolList>('GET', sitePath(id, '/site-tools'));
  const builtIn = listed.filter(({ name }) => !own.some((tool) => tool.name === name));
  terminal.result(
    [...builtIn, ...own],
    [
      ...builtIn.flatMap(({ name, description, inputSchema }) => [
        name,
        `  ${description}`,
        `  ${JSON.stringify(inputSchema)}`,
        '',
      ]),
      ...own.flatMap(siteToolLines),
      ...notes,
    ],
  );
}

async function textOf(path: string): Promise<string | Refusal> {
  try {
    return (await stat(path)).size > LIMITS.answerBytes ? FILE_TOO_LARGE : textOfFile(await readFile(path));
  } catch (error) {
    return refuse('not_found', `${path} cannot be read (${(error as NodeJS.ErrnoException).code}). Check the path.`);
  }
}

async function importFile({ api, terminal }: Context, id: string, path: string): Promise<void> {
  const report = await api.call<ImportReport>('POST', sitePath(id, '/import'), orFail(await textOf(path)));
  const { imported, skipped, waiting } = report;
  const count = `Imported ${imported.length} ${imported.length === 1 ? 'tool' : 'tools'}.`;
  terminal.result(report, [
    waiting
      ? "Approve the card in Chrome's side panel. The tools are offered if their API takes the browser's login."
      : `${count}${imported.length ? ' Enable them under "Site tools" in Chrome\'s side panel.' : ''}`,
    ...skipped,
  ]);
}

async function exportFile({ api, terminal }: Context, id: string): Promise<void> {
  terminal.file(await api.call<ToolsFile>('GET', sitePath(id, '/export')));
}

async function discover({ api, terminal }: Context, id: string): Promise<void> {
  const outcome = await api.call<ToolOutcome>('POST', sitePath(id, '/discover'));
  const { state, notes } = orFail(outcome.refusal ?? outcome);
  terminal.result(outcome, [
    ...(state === 'approval_required' ? ["Approve the card in Chrome's side panel."] : notes),
    `\`sitebridge site tools ${id}\` shows what was found.`,
  ]);
}

export function addToolCommands(program: Command, site: Command): void {
  site
    .command('tools <id>')
    .description("show the site's tools in full")
    .action((id: string) => tools(contextOf(program), id));
  site
    .command('discover <id>')
    .description("look for the site's API, after a card in the side panel")
    .action((id: string) => discover(contextOf(program), id));
  site
    .command('import <id> <file>')
    .description('add tools from an exported file, or from an OpenAPI or Swagger file')
    .action((id: string, file: string) => importFile(contextOf(program), id, file));
  site
    .command('export <id>')
    .description("print the site's tools as a file to import elsewhere")
    .action((id: string) => exportFile(contextOf(program), id));
}
