import { figure } from '../../e2e/apps/tasks/cost-table';
import { FROM_SHELL } from '../contenders/sitebridge';
import { geometricMean, type Row, type Unit } from './results';

export interface Comparison {
  readonly ours: number;
  readonly peer: string;
  readonly theirs: number;
  readonly ratio: number;
}

export function amount(value: number, unit: Unit | 'MB') {
  return unit === 'ms' || unit === 'MB' ? `${figure(value, value < 10 ? 1 : 0)} ${unit}` : figure(value);
}

/** The worse of stdio and HTTP. */
export function oursOn({ results }: Row, unit: Unit) {
  const overMcp = results.filter(({ kind, name }) => kind === 'sitebridge' && name !== FROM_SHELL);
  return Math.max(...overMcp.map((result) => result[unit]));
}

/** Against the peer that is best in this unit on this row, if any ran. */
export function compare(row: Row | undefined, unit: Unit, among: 'all' | 'mcp' = 'all'): Comparison | undefined {
  const best = row?.results
    .filter(({ kind }) => kind === 'mcp peer' || (kind === 'cli peer' && among === 'all'))
    .toSorted((a, b) => a[unit] - b[unit])[0];
  if (!row || !best) return undefined;
  const ours = oursOn(row, unit);
  return { ours, peer: best.name, theirs: best[unit], ratio: ours / best[unit] };
}

/** Nothing unless every row was compared: a mean of some pages would pass for the mean of all. */
export function meanOf(comparisons: (Comparison | undefined)[]): Comparison | undefined {
  if (!comparisons.length || !comparisons.every((comparison) => comparison !== undefined)) return undefined;
  const mean = (key: 'ours' | 'theirs' | 'ratio') => geometricMean(comparisons.map((each) => each[key]));
  return { ours: mean('ours'), peer: 'The best on each page', theirs: mean('theirs'), ratio: mean('ratio') };
}
