// A tool's effect comes from its steps, never from its name or description.
import { actsByText, commitEffect, highest, isOrdinaryLink, words } from '@sitebridge/policy';
import type { Effect, FetchStep, RecordedStep, RequestStep, RequestTemplate, SiteTool } from '@sitebridge/protocol';
import { operationFacts } from './graphql';
import { isFields } from './json';
import { fill, textOf, type Args } from './template';

const OVERRIDE = /method|action/i;
/** In an API these are paging and filters, though in a link they would be signs of acting. */
const HARMLESS_KEY = /^(?:next|continue|url|code|key|(?:next_?|page_?|continuation_?)+token)$/i;
const SELECTOR = /^(?:task|mode|command|operation|func(?:tion)?|fn|event|route|controller|module|view|[acfmr])$/i;
const WRITING_WORD = /(?:^| )(?:save|update|create|add|set|send|reset|clear|run)(?: |$)/;
const DRAFTING: readonly RecordedStep['do'][] = ['fill', 'type', 'select', 'check', 'hover', 'dismiss'];

export function isRequestStep(step: SiteTool['steps'][number]): step is RequestStep {
  return step.do === 'fetch' || step.do === 'update' || step.do === 'submit';
}

export function requestStepOf({ steps: [first] }: SiteTool): RequestStep | undefined {
  return first && isRequestStep(first) ? first : undefined;
}

/** Some applications write on GET, and say so in the address. */
function onlyReads({ url, query = {}, headers = {} }: RequestTemplate): boolean {
  const address = URL.parse(url.replace(/\{[^{}]*\}/g, '1'));
  if (!address || Object.keys(headers).some((name) => OVERRIDE.test(name))) return false;
  for (const [name, value] of Object.entries(query)) {
    if (!HARMLESS_KEY.test(name) && !(isFields(value) && '$token' in value))
      address.searchParams.append(name, isFields(value) ? '1' : textOf(value));
  }
  return isOrdinaryLink({ href: address.href, text: '', scripted: false }, [address.origin]);
}

export function requestEffect(request: RequestTemplate): Effect {
  const { method, url, graphql, query = {} } = request;
  const facts = graphql === undefined ? undefined : operationFacts(graphql);
  // What only has the looks of a query may be sent to anything.
  const isQuery = facts?.writes === false && (method === 'GET' || method === 'POST');
  if ((graphql === undefined ? method === 'GET' : isQuery) && onlyReads(request)) return 'read';
  const constants = Object.values(query).filter((value) => typeof value === 'string');
  return method === 'DELETE'
    ? 'risky'
    : commitEffect(url.replace(/^.*?\/\/[^/]*/, ''), ...(facts?.roots ?? []), ...constants);
}

/** The requests that a tool sends before any card: its lookups, and its reading of the record or the form. */
export function readsAhead(tool: SiteTool): RequestTemplate[] {
  const step = requestStepOf(tool);
  const lists = tool.params.flatMap(({ lookup }): FetchStep[] => (typeof lookup === 'object' ? [lookup.list] : []));
  const own =
    step?.do === 'update'
      ? [step.read.request]
      : step?.do === 'submit'
        ? [{ method: 'GET', url: step.page } as const]
        : [];
  return [...own, ...lists.map(({ request }) => request)];
}

const SEARCH = /\/_?(?:search|query|list|filter|find)$/i;

/** A search that is sent by POST gets a card like any other request, and then answers as a read does. */
export function answersWithRows(tool: SiteTool): boolean {
  const step = requestStepOf(tool);
  if (step?.do !== 'fetch') return false;
  const { request, paging, shown } = step;
  const isSearch =
    request.method === 'POST' &&
    !request.graphql &&
    (paging !== undefined || (shown !== undefined && SEARCH.test(request.url)));
  return isSearch || requestEffect(request) === 'read';
}

function stepEffect(step: SiteTool['steps'][number]): Effect {
  if (step.do === 'fetch') return requestEffect(step.request);
  if (step.do === 'update') return highest(['commit', requestEffect(step.write)]);
  if (step.do === 'submit' && step.form.method === 'delete') return 'risky';
  if (step.do === 'submit')
    return commitEffect(step.form.action.replace(/^.*?\/\/[^/]*/, ''), step.form.button?.label ?? '');
  if (step.do === 'wait' || step.do === 'wait_gone') return 'read';
  return DRAFTING.includes(step.do) ? 'edit' : commitEffect(step.target ?? '');
}

/** For a recording this is a forecast. Each of its steps is judged against the page when it runs. */
export function effectOfTool({ steps }: SiteTool): Effect {
  return highest(steps.map(stepEffect));
}

/** `index.php?task=…` reads or writes as its argument says. */
export function effectOfCall(tool: SiteTool, args: Args): Effect {
  const step = requestStepOf(tool);
  const query = step?.do === 'fetch' ? fill(step.request.query, { args, tokens: new Map() }) : undefined;
  const commands = Object.entries(isFields(query) ? query : {}).flatMap(([name, value]) =>
    SELECTOR.test(name) ? textOf(value) : [],
  );
  const acts = commands.some((command) => actsByText(command) || WRITING_WORD.test(words(command)));
  return highest([effectOfTool(tool), acts ? commitEffect(...commands) : 'read']);
}
