import type { Kind } from '../contender';

/** One contender on one row. Times and tokens are medians over its rounds. */
export interface Result {
  readonly name: string;
  readonly kind: Kind;
  readonly rounds: number;
  readonly ms: number;
  readonly tokens: number;
  readonly calls: number;
}

export interface Row {
  readonly job: string;
  readonly page: string;
  readonly elements?: number;
  readonly results: readonly Result[];
}

/** Repeated readings of something that has no peer, such as memory. */
export interface Series {
  readonly series: string;
  readonly values: readonly number[];
}

export type Finding = Row | Series | { readonly chromium: string };
export type Unit = 'ms' | 'tokens' | 'calls';

/** All that a run measured. */
export class Findings {
  readonly #all: Finding[] = [];

  add(finding: Finding) {
    this.#all.push(finding);
  }

  row(job: string, page: string) {
    return this.#all.find((found): found is Row => 'job' in found && found.job === job && found.page === page);
  }

  get chromium() {
    return this.#all.find((found) => 'chromium' in found)?.chromium;
  }

  series(name: string) {
    return this.#all.find((found): found is Series => 'series' in found && found.series === name)?.values;
  }
}

export function quantile(values: readonly number[], share: number) {
  const sorted = values.toSorted((a, b) => a - b);
  const place = (sorted.length - 1) * share;
  const [below, above] = [sorted[Math.floor(place)]!, sorted[Math.ceil(place)]!];
  return below + (above - below) * (place % 1);
}

export function median(values: readonly number[]) {
  return quantile(values, 0.5);
}

export function geometricMean(values: readonly number[]) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
