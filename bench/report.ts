import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { figure, markdownTable } from '../e2e/apps/tasks/cost-table';
import { ROOT } from '../e2e/support/gateway';
import { ROUNDS, WARM_UP_ROUNDS, type Result } from './measure';
import manifest from './package.json' with { type: 'json' };

const DOCUMENT = join(ROOT, 'docs/performance.md');
const LOAD_AT_START = loadavg()[0]!;

export interface Row {
  readonly name: string;
  readonly results: readonly (Result | undefined)[];
}

function cell(result: Result | undefined) {
  if (!result) return '–';
  const { ms, legs, tokens } = result;
  const parts = legs.length > 1 ? ` (${legs.map((leg) => figure(leg)).join(' + ')})` : '';
  return `${figure(ms, ms < 10 ? 1 : 0)} ms${parts} · ${figure(tokens)}`;
}

export function table(title: string, columns: string[], rows: Row[]) {
  const lines = rows.map(({ name, results }) => [name, ...results.map(cell)]);
  return `### ${title}\n\n${markdownTable(['Median time · tokens', ...columns], lines)}`;
}

export function conditions(chromium: string) {
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${figure(totalmem() / 2 ** 30)} GiB, ${type()}`;
  const peer = manifest.devDependencies['@playwright/mcp'];
  return (
    `${machine}; load average ${figure(LOAD_AT_START, 1)} at the start.\n` +
    `Node ${process.versions.node}, headless Chromium ${chromium}, Playwright MCP ${peer}. ` +
    `Rounds: ${ROUNDS}, after ${WARM_UP_ROUNDS} to warm up.`
  );
}

/** Prints a report. On request, one that is complete also replaces its section of the document. */
export function publish(section: string, report: string, isComplete: boolean) {
  console.log(`\n${report}\n`);
  if (!isComplete || !process.env['BENCH_UPDATE_DOCS']) return;
  const old = new RegExp(`(?<=<!-- ${section} -->\n)[^]*(?=<!-- /${section} -->)`);
  writeFileSync(
    DOCUMENT,
    readFileSync(DOCUMENT, 'utf8').replace(old, () => `\n${report}\n\n`),
  );
}
