import { appendFileSync } from 'node:fs';
import { test, type Page } from '@playwright/test';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import type { Contender, Exchange, Send, Ways } from './contender';
import { median, type Result } from './report/results';
import { inTurns, type Pace } from './rounds';

const TRANSCRIPT_CHARS = 3000;

export interface Turn {
  readonly contender: Contender;
  readonly tab: Page;
  /** Every call made through these two is timed and counted. */
  readonly timed: Ways;
  readonly send: Send;
  /** For setting the stage. */
  readonly untimed: Ways;
}

export interface Sample {
  ms: number;
  readonly exchanges: Exchange[];
}

/** So that no call pays for layout or painting that the stage, or the turn before it, left to do. */
export function untilIdle(tab: Page) {
  return tab.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestIdleCallback(done, { timeout: 1000 }))),
  );
}

async function takeTurn(contender: Contender, play: (turn: Turn) => Promise<unknown>) {
  const { tab } = contender;
  const sample: Sample = { ms: 0, exchanges: [] };
  const send: Send = async (call) => {
    if (!sample.exchanges.length) await untilIdle(tab);
    const start = performance.now();
    const exchange = await contender.send(call);
    sample.ms += performance.now() - start;
    sample.exchanges.push(exchange);
    return exchange;
  };
  try {
    await play({ contender, tab, send, timed: contender.ways(send), untimed: contender.ways(contender.send) });
  } catch (error) {
    keepTranscript(contender, sample);
    throw new Error(`${contender.name} failed its turn.`, { cause: error });
  }
  await untilIdle(tab);
  return sample;
}

function keepTranscript({ name }: Contender, { exchanges }: Sample) {
  const calls = exchanges.map(({ written, text }) => `> ${written}\n${text.slice(0, TRANSCRIPT_CHARS)}\n`);
  appendFileSync(test.info().outputPath('transcript.txt'), `=== ${name}\n${calls.join('')}\n`);
}

export function summarize({ name, kind }: Pick<Contender, 'name' | 'kind'>, samples: Sample[]): Result {
  const tokensOf = ({ exchanges }: Sample) =>
    exchanges.reduce((sum, { written, text }) => sum + countTokens(written) + countTokens(text), 0);
  return {
    name,
    kind,
    rounds: samples.length,
    ms: median(samples.map(({ ms }) => ms)),
    tokens: median(samples.map(tokensOf)),
    calls: Math.max(...samples.map(({ exchanges }) => exchanges.length)),
  };
}

/** Has the contenders take turns. `play` sets the stage, does the job once through `timed`, and checks what came of it. */
export async function measure(contenders: readonly Contender[], play: (turn: Turn) => Promise<unknown>, pace?: Pace) {
  const samples = await inTurns(contenders, (contender) => takeTurn(contender, play), pace);
  return contenders.map((contender, index) => {
    keepTranscript(contender, samples[index]!.at(-1)!);
    return summarize(contender, samples[index]!);
  });
}
