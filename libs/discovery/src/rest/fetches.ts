// A tool of one request.
import type { FetchStep, Param, UpdateStep } from '@sitebridge/protocol';
import { nameField, shownOf } from '../columns';
import { readNeeds, type Endpoint } from './endpoint';
import { barred, isFixed, type Input } from './inputs';
import { paramsOf, requestOf } from './request';
import { verbOf } from './tool-names';

export interface Plan {
  readonly params: readonly Param[];
  readonly step: FetchStep | UpdateStep;
}

function writeNeeds(endpoint: Endpoint, input: Input): boolean {
  const { method, operation } = endpoint;
  // With no record to fill it from, a field that was left out of a PUT could be erased.
  if (method === 'PUT' && input.part === 'body') return true;
  if (operation.source === 'openapi' || input.part !== 'body') return input.always;
  if (method === 'PATCH') return false;
  // The page sends every field of its form, though a new record seldom needs more than a name.
  const name = nameField(endpoint.inputs.map(({ path }) => path));
  return input.always && (verbOf(endpoint) !== 'create' || input.path === name);
}

/** The reason, if a request cannot do without something that no call may give. */
export function obstacleIn(inputs: readonly Input[]): string | undefined {
  const body = inputs.filter((input) => input.part === 'body' && !isFixed(input));
  const needed = inputs.find((input) => input.always && barred(input)) ?? (body.every(barred) ? body[0] : undefined);
  return needed && `it needs ${barred(needed)}`;
}

export function fetchPlan(endpoint: Endpoint): Plan {
  const { operation, answer, paging, filled, noun } = endpoint;
  const inputs = endpoint.inputs.filter((input) => !barred(input));
  const needs = operation.method === 'GET' ? readNeeds : writeNeeds;
  const shown = shownOf(answer.columns, noun);
  // A record is read to see all of it.
  const isBrief = shown.length > 0 && (answer.isList || operation.method !== 'GET');
  return {
    params: paramsOf(inputs, (input) => needs(endpoint, input)),
    step: {
      do: 'fetch',
      request: requestOf(operation, [...inputs, ...filled]),
      ...(answer.at && { at: answer.at }),
      ...(paging && { paging }),
      ...(answer.columns.length > 0 && { fields: answer.columns.map(({ path }) => path) }),
      ...(isBrief && { shown }),
    },
  };
}
