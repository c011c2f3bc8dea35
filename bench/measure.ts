import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import type { Contender, Operation, Sample } from './contender';
import type { BenchPage } from './pages';
import type { Task } from './tasks';

export const WARM_UP_ROUNDS = 2;
export const ROUNDS = Number(process.env['BENCH_ROUNDS'] ?? 9);
if (!Number.isInteger(ROUNDS) || ROUNDS < 1) throw new Error('BENCH_ROUNDS must be a whole number, 1 or more.');

/** Medians. */
export interface Result {
  readonly ms: number;
  readonly legs: readonly number[];
  readonly tokens: number;
}

function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

function summarize(samples: Sample[]): Result {
  return {
    ms: median(samples.map(({ legs }) => legs.reduce((sum, leg) => sum + leg))),
    legs: samples[0]!.legs.map((_, index) => median(samples.map(({ legs }) => legs[index]!))),
    tokens: median(samples.map(({ written, read }) => countTokens(written) + countTokens(read))),
  };
}

/** So that no call pays for layout or painting that the stage, or the call before it, left to do. */
function untilIdle({ tab }: Contender) {
  return tab.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestIdleCallback(done, { timeout: 1000 }))),
  );
}

/** One result for each contender, or none where it has no such call. */
export async function measureTask(task: Task, page: BenchPage, url: string, all: Contender[]) {
  const contenders = all.filter((contender) => !contender.lacks(task.needs));
  for (const tab of new Set(contenders.map(({ tab }) => tab))) await tab.goto(url);
  const entries = [];
  for (const contender of contenders) {
    entries.push({ contender, ref: task.control ? await contender.refOf(task.control) : '', samples: [] as Sample[] });
  }

  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    // Each round starts with another contender, so that none always goes first.
    entries.push(entries.shift()!);
    for (const { contender, ref, samples } of entries) {
      const measure = async (operation: Operation) => {
        await untilIdle(contender);
        const sample = await contender.perform(operation);
        if (round >= 0) samples.push(sample);
        return sample.read;
      };
      await task.run(measure, { contender, page, ref });
      await untilIdle(contender);
    }
  }
  const results = new Map(entries.map(({ contender, samples }) => [contender, summarize(samples)]));
  return all.map((contender) => results.get(contender));
}
