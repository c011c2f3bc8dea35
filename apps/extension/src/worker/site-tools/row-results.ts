// What a write says of its rows. Those that ended alike share a line.
import { clip, Redactor } from '@sitebridge/policy';
import { refusalLine, refuse, type Effect } from '@sitebridge/protocol';
import { textOf } from '@sitebridge/site-tools';
import type { CardStep } from '../../shared/stored';
import { reply } from '../devtools/replies';
import type { Outcome } from '../steps/prepared';
import { LOST } from './answers';
import type { RowResult } from './intent';
import { saidText } from './reading';
import type { Visit } from './visit';

const DRY_VALUE_CHARS = 300;
const OLD_TAB = 'The open tab may show old data.';

function ending(result: RowResult | undefined): string {
  if (!result) return 'not tried';
  if (result.refusal) return refusalLine(result.refusal);
  return result.unchanged
    ? 'already so'
    : result.readBack
      ? 'saved and read back'
      : result.echoed
        ? 'saved, as its answer shows'
        : 'accepted, not read back';
}

/** There are fewer results than names if it stopped early. */
export async function rowsReply(
  visit: Visit,
  names: readonly string[],
  results: readonly RowResult[],
): Promise<Outcome> {
  // The writes are made, so a page that has gone since must not cost their receipt.
  const redactor = results.some(({ said, data }) => said ?? data)
    ? await visit.redactor().catch(() => undefined)
    : new Redactor();
  const said = results.map(({ said: words = '', data }) =>
    redactor ? saidText(`${words} ${textOf(redactor.data(data))}`, redactor) : '',
  );
  const done = results.filter(({ refusal, unchanged, partly }) => partly || (!refusal && !unchanged)).length;
  const refusals = results.flatMap(({ refusal }) => (refusal ? refuse(refusal.code, refusal.message) : []));
  const inDoubt = refusals.some(({ code }) => code === LOST.code);
  const afterwards = done ? [OLD_TAB] : [];
  const [first] = refusals;
  if (names.length === 1) {
    const words = first
      ? []
      : [ending(results[0]).replace(/^./, (letter) => letter.toUpperCase()) + '.', ...afterwards];
    return { ...reply(words.length ? [words.join(' ')] : [], said[0]), refusal: first, inDoubt };
  }
  const alike = Map.groupBy(names.keys(), (index) => ending(results[index]));
  const lines = [...alike].map(([words, indexes]) => `${indexes.map((index) => names[index]).join(', ')}: ${words}`);
  const count = `${done} of ${names.length} rows were written.`;
  const told = said.flatMap((text, index) => (text ? `${names[index]}: ${text}` : []));
  const outcome = reply(
    [...(first ? [] : [[count, ...afterwards].join(' ')])],
    [...lines, ...told].join('\n'),
    Infinity,
  );
  return {
    ...outcome,
    inDoubt,
    refusal: first && refuse(inDoubt ? LOST.code : first.code, `${count} Do not send those again.`),
  };
}

export function dryRunReply({ destination, rows = [] }: CardStep, effect: Effect): Outcome {
  const value = (text: string): string => JSON.stringify(clip(text, DRY_VALUE_CHARS));
  const lines = rows.map(({ label, changes, problem }) => {
    const listed = changes.map(
      ({ name, from, to }) => `${name} ${from === undefined ? '=' : `${value(from)} →`} ${value(to)}`,
    );
    return `${label.replace(/\s+/g, ' ') || 'new'}: ${problem ?? listed.join(', ')}`;
  });
  return reply(
    [`Dry run: nothing was written.${effect === 'risky' ? ' It would count as risky.' : ''}`],
    [destination, ...lines].join('\n'),
    Infinity,
  );
}
