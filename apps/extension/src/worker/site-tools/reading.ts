import { clip, parseJson, type Redactor } from '@sitebridge/policy';
import { CHOSEN_FIELDS, isRefusal, LIMITS, refusalLine, type FetchStep, type SiteTool } from '@sitebridge/protocol';
import { textOf, type Call } from '@sitebridge/site-tools';
import { reply } from '../devtools/replies';
import type { Outcome } from '../steps/prepared';
import type { Failure } from './answers';
import { choicesOnPage } from './html';
import { withIds } from './lookups';
import { asFields, readPages } from './pages';
import { choose, pathsOf, recordText, tableOf } from './table';
import type { Visit } from './visit';

const PAGE_SIZES = [10, 15, 20, 25, 30, 50, 100, 200, 250, 500, 1_000];
const MAY_BE_CUT = 'That is all that the site sent. It may be only a first page: no paging is known for this tool.';
const SAID_CHARS = 500;

export function saidText(said: string | undefined, redactor: Redactor): string {
  const data = parseJson(said ?? '');
  return clip(
    redactor
      .text(typeof data === 'object' ? textOf(redactor.data(data)) : (said ?? ''))
      .replace(/\s+/g, ' ')
      .trim(),
    SAID_CHARS,
  );
}

/** The site's own words go where the page's do. */
export async function failed(visit: Visit, { code, message, said }: Failure): Promise<Outcome> {
  return { ...reply([], said && saidText(said, await visit.redactor())), refusal: { code, message } };
}

export async function readTool(
  visit: Visit,
  tool: SiteTool,
  step: FetchStep,
  { rows: [given], options }: Call,
): Promise<Outcome> {
  const named = await withIds(visit, tool, given);
  if (isRefusal(named)) return failed(visit, named);
  const hasChoices = tool.params.some(({ name, lookup }) => lookup === 'page' && name in given);
  const args = hasChoices ? await choicesOnPage(visit, tool, step, named.args) : named.args;
  if (hasChoices && isRefusal(args)) return failed(visit, args);
  const early = step.request.graphql?.includes(CHOSEN_FIELDS) ? choose(step.fields ?? [], options) : undefined;
  if (isRefusal(early)) return { refusal: early };

  const { where, sort, sum, count, limit = LIMITS.defaultRows } = options;
  const needsAll = Boolean(where?.length || sort || sum);
  const reading = await readPages(visit, step, args as typeof given, {
    // With the id, two pages never look alike.
    fields: early && [
      ...(early.asked ?? step.shown ?? []),
      ...early.used,
      ...(step.fields ?? []).filter((path) => path === 'id'),
    ],
    upTo: needsAll ? Infinity : count ? 0 : limit,
    enough: ({ length }, total) => !needsAll && (count || !limit ? total !== undefined : length >= limit),
  });
  if (isRefusal(reading)) return failed(visit, reading);
  const redactor = await visit.redactor();
  const seen = pathsOf(reading.rows.map(asFields)).filter((path) => redactor.text(path) === path);
  if (!seen.length && !reading.rows.length)
    return reply([reading.complete ? '0 rows.' : 'No rows came, though the site counts some.']);
  const choice = early ?? choose([...new Set([...seen, ...(step.fields ?? [])])], options);
  if (isRefusal(choice)) return { refusal: choice };
  if (reading.isRecord && !needsAll)
    return reply([], recordText(reading.rows[0], choice, redactor), choice.asked ? LIMITS.maxReadChars : undefined);
  const table = tableOf(reading, choice, step.shown, options, redactor);
  if (isRefusal(table)) return { refusal: table };
  const stopped = reading.stopped ? [`The next page could not be read. ${refusalLine(reading.stopped)}`] : [];
  const isRound = !step.paging && !step.html && reading.total === undefined && PAGE_SIZES.includes(reading.rows.length);
  return reply([...table.notes, ...stopped, ...(isRound ? [MAY_BE_CUT] : [])], table.text, Infinity);
}
