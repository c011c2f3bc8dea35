import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../e2e/support/gateway';
import { ROUNDS, WARM_UP_ROUNDS, type Result } from './measure';
import manifest from './package.json' with { type: 'json' };

const DOCUMENT = join(ROOT, 'docs/performance.md');
const RESULTS = /(?<=<!-- results -->\n)[^]*(?=<!-- \/results -->)/;
const LOAD_AT_START = loadavg()[0]!;

export interface Row {
  readonly name: string;
  readonly results: readonly (Result | undefined)[];
}

function figure(value: number, decimals = 0) {
  return value.toLocaleString('en', { maximumFractionDigits: decimals });
}

function cell(result: Result | undefined) {
  if (!result) return '–';
  const { ms, legs, tokens } = result;
  const parts = legs.length > 1 ? ` (${legs.map((leg) => figure(leg)).join(' + ')})` : '';
  return `${figure(ms, ms < 10 ? 1 : 0)} ms${parts} · ${figure(tokens)}`;
}

export function table(title: string, columns: string[], rows: Row[]) {
  const lines = [
    ['Median time · tokens', ...columns],
    ['---', ...columns.map(() => '--:')],
    ...rows.map(({ name, results }) => [name, ...results.map(cell)]),
  ];
  return `### ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`;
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

export function updateDocument(report: string) {
  writeFileSync(
    DOCUMENT,
    readFileSync(DOCUMENT, 'utf8').replace(RESULTS, () => `\n${report}\n\n`),
  );
}
