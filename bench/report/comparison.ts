import { figure } from '../../e2e/apps/tasks/cost-table';
import { FROM_SHELL } from '../contenders/sitebridge';
import { ordersPage, SCALING_SIZES } from '../pages/generated';
import { geometricMean, type Findings, type Row, type Unit } from './results';

export interface Comparison {
  readonly ours: number;
  readonly peer: string;
  readonly theirs: number;
  readonly ratio: number;
}

export const READS = { 'read just loaded': 'Whole read, just loaded', 'read again': 'Whole read, again' };
export const SCALING_JOBS = ['first read', 'find', 'click'];

export function amount(value: number, unit: Unit | 'MB' | 'times') {
  if (unit === 'tokens' || unit === 'calls') return figure(value);
  return `${figure(value, value < 20 ? 1 : 0)} ${unit}`;
}

/** The worse of stdio and HTTP. */
export function oursOn(row: Row | undefined, unit: Unit) {
  const overMcp = row?.results.filter(({ kind, name }) => kind === 'sitebridge' && name !== FROM_SHELL);
  return overMcp && Math.max(...overMcp.map((result) => result[unit]));
}

/** Against the peer that is best in this unit on this row, if any ran. */
export function compare(row: Row | undefined, unit: Unit, among: 'all' | 'mcp' = 'all'): Comparison | undefined {
  const best = row?.results
    .filter(({ kind }) => kind === 'mcp peer' || (kind === 'cli peer' && among === 'all'))
    .toSorted((a, b) => a[unit] - b[unit])[0];
  if (!row || !best) return undefined;
  const ours = oursOn(row, unit)!;
  return { ours, peer: best.name, theirs: best[unit], ratio: ours / best[unit] };
}

/** Nothing unless every row was compared: a mean of some pages would pass for the mean of all. */
export function meanOf(comparisons: (Comparison | undefined)[]): Comparison | undefined {
  if (!comparisons.length || !comparisons.every((comparison) => comparison !== undefined)) return undefined;
  const mean = (key: 'ours' | 'theirs' | 'ratio') => geometricMean(comparisons.map((each) => each[key]));
  return { ours: mean('ours'), peer: 'The best on each page', theirs: mean('theirs'), ratio: mean('ratio') };
}

/** A job's time at each size, and its growth from each size to the next. */
export function scalingSteps(findings: Findings, job: string) {
  const times = SCALING_SIZES.map((size) => oursOn(findings.row(`scaling ${job}`, ordersPage(size).name), 'ms'));
  return { times, steps: times.slice(1).map((time, index) => time && times[index] && time / times[index]) };
}
