import { SiteTool, type FetchStep, type RequestTemplate } from '@sitebridge/protocol';
import { checkTool, fill, requestStepOf, withFields } from '@sitebridge/site-tools';
import { parse, validate, type GraphQLSchema } from 'graphql';
import type { Findings } from '../../model';

export const ENDPOINT: RequestTemplate = {
  method: 'POST',
  url: 'https://shop.test/graphql',
  headers: { 'x-channel': { $token: { from: 'localStorage', name: 'channel' } } },
};

/** The tools by name, once each has passed the runner's checks and its documents the server's. */
export function checked({ drafts }: Findings, schema: GraphQLSchema): Record<string, any> {
  for (const { tool } of drafts) {
    expect(SiteTool.parse(tool)).toEqual(tool);
    expect(checkTool(tool, ['https://shop.test'])).toBeUndefined();
    const step = requestStepOf(tool)!;
    const own = step.do === 'update' ? [step.read, { request: step.write }] : [step];
    const lists = tool.params.flatMap(({ lookup }) => (typeof lookup === 'object' ? lookup.list : []));
    for (const { request, fields = [] } of [...own, ...lists] as FetchStep[]) {
      expect(validate(schema, parse(withFields(request.graphql!, fields))).map(String)).toEqual([]);
      expect(request.headers).toEqual(ENDPOINT.headers);
    }
  }
  return Object.fromEntries(drafts.map(({ tool }) => [tool.name, { ...tool, step: tool.steps[0] }]));
}

export function variablesFor({ body }: RequestTemplate, args: Record<string, unknown>) {
  return fill(body, { args, tokens: new Map() });
}

export function namesOf({ params }: SiteTool) {
  return params.map(({ name, required }) => (required ? `${name}!` : name));
}

export function paramOf({ params }: SiteTool, wanted: string): any {
  return params.find(({ name }) => name === wanted);
}
