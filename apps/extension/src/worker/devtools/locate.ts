import { relativeTo, type Place } from '@sitebridge/devtools';
import type { Redactor } from '@sitebridge/policy';
import type { Stage } from '../steps/prepared';
import { homeOf } from './replies';

/** A place as `name file:line:column`. */
export function describePlace(stage: Stage, { name, url, line, column }: Place, redactor: Redactor): Promise<string> {
  return Promise.resolve(redactor.known(`${name} ${relativeTo(homeOf(stage), url)}:${line}:${column}`.trim()));
}

/** Where a stack points, a line each. */
export function stackLines(
  stage: Stage,
  stack: readonly Place[],
  redactor: Redactor,
  { callers }: { readonly callers: boolean },
): Promise<string[]> {
  const shown = stack.slice(0, callers ? undefined : 1);
  return Promise.all(shown.map(async (place) => ` at ${await describePlace(stage, place, redactor)}`));
}
