import { figure, markdownTable } from '../../e2e/apps/tasks/cost-table';
import { DEBUGGED, WATCH_STATES } from '../pages/debugged';
import { ordersPage, SCALING_SIZES } from '../pages/generated';
import type { BenchPage } from '../pages/serve';
import { BYSTANDERS, WORKLOADS } from '../rows/bystander';
import { amount, compare, meanOf, SCALING_JOBS, scalingSteps, type Comparison } from './comparison';
import { median, quantile, type Findings, type Result, type Row } from './results';

/** A line has no cells when this run did not measure it. */
export interface Table {
  readonly head: string[];
  readonly lines: (string[] | undefined)[];
}

export type Labelled = readonly [label: string, row: Row | undefined];

export function render({ head, lines }: Table) {
  const measured = lines.filter((line) => line !== undefined);
  return measured.length ? markdownTable(head, measured) : '';
}

function cell(result: Result | undefined) {
  if (!result) return '–';
  return `${amount(result.ms, 'ms')} · ${figure(result.tokens)}${result.calls > 1 ? ` (${result.calls})` : ''}`;
}

function ratioCell(comparison: Comparison | undefined) {
  return comparison?.ratio.toFixed(2) ?? '–';
}

export function resultsTable(title: string, rows: Labelled[], columns: string[]): Table {
  const cells = ({ results }: Row) => columns.map((column) => cell(results.find(({ name }) => name === column)));
  return { head: [title, ...columns], lines: rows.map(([label, row]) => row && [label, ...cells(row)]) };
}

/** With every contender that ran over MCP or as a peer, and SiteBridge's share of the best peer's figures. */
export function comparedTable(title: string, rows: Labelled[], leftOut?: string): Table {
  const names = new Set(rows.flatMap(([, row]) => row?.results.map(({ name }) => name) ?? []));
  const { head, lines } = resultsTable(
    title,
    rows,
    [...names].filter((name) => name !== leftOut),
  );
  const shares = (row: Row | undefined) => [ratioCell(compare(row, 'ms')), ratioCell(compare(row, 'tokens'))];
  return {
    head: [...head, 'Time ratio', 'Token ratio'],
    lines: lines.map((line, index) => line && [...line, ...shares(rows[index]![1])]),
  };
}

export function withMeans({ head, lines }: Table, rows: Labelled[]): Table {
  const means = (['ms', 'tokens'] as const).map((unit) => meanOf(rows.map(([, row]) => compare(row, unit))));
  const last = means[0] && ['Geometric mean', ...head.slice(3).map(() => ''), ...means.map(ratioCell)];
  return { head, lines: [...lines, last] };
}

export function completenessTable(findings: Findings, pages: BenchPage[]): Table {
  return {
    head: ['Completeness', 'Visible texts', 'Controls', 'Missing from the read'],
    lines: pages.map(({ name }) => {
      const counts = findings.series(`complete ${name}`);
      return counts && [name, ...counts.map((count) => figure(count))];
    }),
  };
}

export function scalingTable(findings: Findings): Table {
  return {
    head: ['Scaling', ...SCALING_SIZES.map((size) => ordersPage(size).name), 'First step', 'Second step'],
    lines: SCALING_JOBS.map((job) => {
      const { times, steps } = scalingSteps(findings, job);
      const cells = [
        ...times.map((time) => time && amount(time, 'ms')),
        ...steps.map((step) => step && amount(step, 'times')),
      ];
      return times.some(Boolean) ? [job, ...cells.map((text) => text || '–')] : undefined;
    }),
  };
}

/** Of the series that are named `column: line`. */
export function spreadTable(findings: Findings, columns: string[], lines: readonly string[]): Table {
  const spread = (values: readonly number[]) =>
    `${figure(median(values), 1)} ms (${[0.25, 0.75].map((share) => figure(quantile(values, share), 1)).join('–')})`;
  return {
    head: ['Median (quartiles)', ...columns],
    lines: lines.map((tab) => {
      const series = columns.map((column) => findings.series(`${column}: ${tab}`));
      return series.every((values) => values !== undefined) ? [tab, ...series.map(spread)] : undefined;
    }),
  };
}

export function bystanderTable(findings: Findings): Table {
  return spreadTable(findings, Object.keys(WORKLOADS), BYSTANDERS);
}

export function watchCostTable(findings: Findings): Table {
  return spreadTable(
    findings,
    DEBUGGED.map(({ name }) => name),
    WATCH_STATES,
  );
}

export function definitionsTable(findings: Findings): Table {
  const counts = findings.series('developer definitions');
  return {
    head: ['Definitions', 'Tools', 'Tokens'],
    lines: [counts && ['Added by the switches', ...counts.map((count) => figure(count))]],
  };
}
