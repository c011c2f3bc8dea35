import { SiteTool, type FetchStep, type UpdateStep } from '@sitebridge/protocol';
import { checkTool } from '@sitebridge/site-tools';
import type { Findings, Operation, Shape } from '../../model';
import { shapeOfData } from '../../traffic/shapes';
import { draftsFromOperations } from '../drafts';

export const SITE = 'https://site.test';

export type Tool = SiteTool & { step: FetchStep & Omit<UpdateStep, 'do'> };

interface Sample extends Partial<Pick<Operation, 'headers' | 'encoding' | 'linksOn'>> {
  query?: Record<string, Shape>;
  sent?: unknown;
  /** More fields of the body, as shapes. */
  also?: Record<string, Shape>;
  got?: unknown;
}

export const [TEXT, NUMBER]: [Shape, Shape] = [{ type: 'string' }, { type: 'integer' }];

export function constant(value: string | number): Shape {
  return { type: typeof value === 'string' ? 'string' : 'integer', constant: value };
}

/** An operation as traffic would show it, from a line such as `GET /users/{id}` and sample data. */
export function seen(line: string, { query = {}, sent, also, got, ...rest }: Sample = {}): Operation {
  const [method, path] = line.split(' ') as [Operation['method'], string];
  const body = sent === undefined ? undefined : shapeOfData(sent);
  return {
    ...{ source: 'traffic', method, url: SITE + path, query, headers: {}, ...rest },
    path: Object.fromEntries([...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, NUMBER])),
    body: also ? { type: 'object', fields: { ...body?.fields, ...also } } : body,
    response: got === undefined ? undefined : shapeOfData(got),
  };
}

/** By name. Throws for a tool that the gateway or the extension would refuse. */
export function validTools({ drafts }: Findings, origins = [SITE]): Record<string, Tool> {
  const tools = drafts.map(({ tool }) => {
    const refusal = checkTool(SiteTool.parse(tool), origins);
    if (refusal) throw new Error(refusal.message);
    return [tool.name, { ...tool, step: tool.steps[0] }];
  });
  return Object.fromEntries(tools);
}

export function toolsOf(...operations: Operation[]): Record<string, Tool> {
  return validTools(draftsFromOperations(operations));
}

/** `name!` is required, and `name=path` is at that path in the record. */
export function signature({ params }: SiteTool): string {
  return params.map(({ name, required, field }) => name + (field ? `=${field}` : '') + (required ? '!' : '')).join(' ');
}
