// Reading tools whose answer is a page.
import { isRefusal, refuse, type FetchStep, type Incoming, type ServedRow, type SiteTool } from '@sitebridge/protocol';
import { canonical, matchAddress, textOf, type Args } from '@sitebridge/site-tools';
import { isHtml, type Failure } from '../answers';
import type { Batch } from '../intent';
import type { Visit } from '../visit';
import { chooseOne } from './choices';
import { getPage, isSentAway, NOT_A_PAGE, SENT_AWAY } from './pages';

const LIST_GONE = refuse('target_not_found', 'The page no longer has this list. Ask the person to learn it again.');

function withIds({ cells, links }: ServedRow, link: string | undefined): Record<string, string> {
  const ids = link === undefined ? undefined : links.map((href) => matchAddress(link, href)).find(Boolean);
  // What a table calls "ID" may not be what its addresses take.
  const own = Object.entries(cells).map(([name, text]) => [
    (ids?.[name] ?? text) === text ? name : `shown_${name}`,
    text,
  ]);
  return { ...ids, ...Object.fromEntries(own) } as Record<string, string>;
}

export async function htmlBatch(
  visit: Visit,
  { html, request }: FetchStep,
  incoming: Incoming,
): Promise<Batch | Failure> {
  const { text, url } = incoming;
  if (!isHtml(incoming)) return NOT_A_PAGE;
  const rows = typeof html === 'object' ? html : undefined;
  if (isSentAway(request.url, incoming)) return SENT_AWAY;
  const found = await (rows
    ? visit.page.call('servedRows', text, url, rows.selector)
    : visit.page.call('servedRecord', text, url));
  return found ? { ...found, rows: found.rows.map((row) => withIds(row, rows?.link)) } : LIST_GONE;
}

export async function choicesOnPage(
  visit: Visit,
  tool: SiteTool,
  { request }: FetchStep,
  args: Args,
): Promise<Args | Failure> {
  const named = tool.params.filter(({ name, lookup }) => lookup === 'page' && textOf(args[name]) !== '');
  const rest = Object.fromEntries(Object.entries(args).filter(([key]) => !named.some(({ name }) => name === key)));
  const outgoing = await visit.outgoing(request, rest);
  const page = isRefusal(outgoing) ? outgoing : await getPage(visit, outgoing.url);
  if (isRefusal(page)) return page;
  const { filters } = await visit.page.call('servedLists', page.text, page.url);
  for (const { name } of named) {
    const filter = filters.find(({ key }) => canonical(request.query?.[key]) === canonical({ $param: name }));
    const choice = chooseOne(name, args[name], filter?.choices ?? []);
    if (isRefusal(choice)) return choice;
    rest[name] = choice.value;
  }
  return rest;
}
