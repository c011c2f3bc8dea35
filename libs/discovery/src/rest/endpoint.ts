// One operation, with all that can be told of it without looking at the others.
import type { FetchStep } from '@sitebridge/protocol';
import { requestEffect } from '@sitebridge/site-tools';
import type { Operation } from '../model';
import { snakeCase } from '../names';
import { answerOf, type Answer } from './answer';
import { barred, inputsOf, isFixed, type Input } from './inputs';
import { pagerOf, type Pager } from './paging';
import { requestOf } from './request';
import { nounOf, routeOf, withHoles, type Route } from './route';

export interface Endpoint extends Pager {
  readonly operation: Operation;
  /** The method that it means: a form's POST may say `_method=patch`. */
  readonly method: string;
  readonly route: Route;
  readonly noun: string;
  readonly answer: Answer;
  /** The one list that it is about, of several in its answer. */
  readonly section?: string;
}

/** Constants that choose what an address does. */
const COMMAND = /^(?:action|act|do|cmd|command|op|operation|method|rest_route|route|r|task|controller|module)$/;
/** Constants that choose how an answer looks. Any other in a read's query is taken for a filter. */
const MANNER =
  /^(?:|format|output|alt|v|ver|(?:api_)?version|expand|embed|include|with|populate|depth|select|fields(?:_.*)?|view|context|locale|lang(?:uage)?|ajax|json|xhr|(?:sort|order)(?:_?(?:by|dir|order))?|ordering|dir(?:ection)?)$/;
const SEARCH = /^(?:q|s|query|search(?:_?(?:term|text|query))?|term|keywords?)$/;

export function commandsOf({ inputs }: Endpoint): Input[] {
  return inputs.filter(
    ({ part, path, shape }) => part !== 'headers' && typeof shape.constant === 'string' && COMMAND.test(path),
  );
}

export function isSearchTerm({ part, path }: Input): boolean {
  return part === 'query' && SEARCH.test(snakeCase(path));
}

function readInputs(operation: Operation, input: Input): Input[] {
  const { part, path, shape, always } = input;
  if (part !== 'query' || shape.token) return [input];
  // jQuery's guard against caches.
  if (path === '_') return [];
  // One optional `download` would make every call of a read ask for approval.
  if (
    !always &&
    !isFixed(input) &&
    requestEffect(requestOf(operation, [input])) !== 'read' &&
    requestEffect(requestOf(operation, [])) === 'read'
  )
    return [];
  if (
    operation.source !== 'traffic' ||
    shape.constant === undefined ||
    COMMAND.test(path) ||
    MANNER.test(snakeCase(path))
  )
    return [input];
  const description = shape.constant === '' ? undefined : `Such as ${shape.constant}`;
  return [{ ...input, always: false, shape: { type: shape.type, description } }];
}

/** `part` stands in for the whole answer. */
export function endpointOf(operation: Operation, part?: Answer): Endpoint {
  const route = routeOf(operation.url);
  const noun = nounOf(route);
  const answer = part ?? answerOf(operation.response, noun, route.key !== undefined);
  const inputs = inputsOf(operation, route);
  const override = inputs.find(({ path }) => /^(?:_method|x-http-method-override)$/i.test(path))?.shape.constant;
  const known = { operation, route, noun, answer, method: operation.method };
  if (operation.method !== 'GET')
    return { ...known, inputs, filled: [], ...(typeof override === 'string' && { method: override.toUpperCase() }) };
  const pager = answer.isList ? pagerOf(operation, answer.at, inputs) : { inputs, filled: [] };
  return { ...known, ...pager, inputs: pager.inputs.flatMap((input) => readInputs(operation, input)) };
}

/** In traffic, that every sample had a filter says little. An id or a search term is likely to be needed. */
export function readNeeds({ operation }: Endpoint, input: Input): boolean {
  const isLikely = isSearchTerm(input) || /(?:^|_)id$/.test(snakeCase(input.path)) || barred(input) !== undefined;
  return input.always && !isFixed(input) && (operation.source === 'openapi' || isLikely);
}

/**
 * The read with no filters, for use before a card, with `holes` as the names of its holes.
 * Undefined if it needs more than its address, or may not only read.
 */
export function bareRead(endpoint: Endpoint, holes: readonly string[]): FetchStep | undefined {
  const { operation, inputs, filled, paging, answer } = endpoint;
  const sent = [...inputs.filter((input) => isFixed(input) && !barred(input)), ...filled];
  const needsMore = inputs.some((input) => input.part !== 'path' && readNeeds(endpoint, input));
  const request = { ...requestOf(operation, sent), url: withHoles(operation.url, holes) };
  if (needsMore || requestEffect(request) !== 'read') return undefined;
  return { do: 'fetch', request, ...(answer.at && { at: answer.at }), ...(paging && { paging }) };
}
