// What the person is told of a tool before enabling it, and what makes a tool unfit to run.
import { clip, inScope } from '@sitebridge/policy';
import {
  LIMITS,
  refuse,
  TokenSource,
  type Refusal,
  type RequestTemplate,
  type SiteTool,
  type ToolSummary,
} from '@sitebridge/protocol';
import { effectOfTool, isRequestStep, readsAhead, requestEffect, requestStepOf } from './effect';
import { methodNote } from './form-method';
import { operationFacts } from './graphql';
import { canonical, digestOf, isFields } from './json';
import { paramsIn, paramsInAddress, tokensIn } from './template';

const SENT_CHARS = 600;
const SOURCES: Readonly<Record<TokenSource['from'], string>> = {
  cookie: 'cookie',
  localStorage: 'local storage',
  sessionStorage: 'session storage',
  meta: 'meta tag',
  field: 'hidden field',
  global: 'page variable',
};

function tokenText({ from, name, path }: TokenSource): string {
  return `${SOURCES[from]} ${name}${path ? `.${path}` : ''}`;
}

/** A template with its holes in words. */
function templateText(template: unknown): string {
  if (Array.isArray(template)) return `[${template.map(templateText).join(', ')}]`;
  if (!isFields(template)) return JSON.stringify(template);
  if ('$param' in template) return `‹${String(template['$param'])}›`;
  if ('$token' in template) return `‹token from ${tokenText(template['$token'] as TokenSource)}›`;
  if ('$record' in template) return '‹the record›';
  const fixed = Object.entries(template).filter(([name, inner]) => canonical(inner) !== canonical({ $param: name }));
  const rest = fixed.length < Object.keys(template).length ? ['‹parameters›'] : [];
  return `{${[...fixed.map(([name, inner]) => `${name}: ${templateText(inner)}`), ...rest].join(', ')}}`;
}

export function requestTitle({ method, url, graphql }: RequestTemplate): string {
  const facts = graphql === undefined ? undefined : operationFacts(graphql);
  return facts ? `${facts.writes ? 'Mutation' : 'Query'} ${facts.roots.join(', ')} at ${url}` : `${method} ${url}`;
}

function requestLines(request: RequestTemplate, purpose = ''): string[] {
  const { query, headers, body } = request;
  const sent = Object.entries({ Query: query, Headers: headers, Body: body }).flatMap(([name, part]) => {
    const text = part === undefined ? '{}' : templateText(part);
    // A token is never out of sight, however long the rest is.
    const tokens =
      text.length > SENT_CHARS ? tokensIn(part).map((token) => `, with the token from ${tokenText(token)}`) : [];
    return /^\{(?:‹parameters›)?\}$/.test(text) ? [] : `${name}: ${clip(text, SENT_CHARS)}${tokens.join('')}`;
  });
  return [requestTitle(request) + purpose, ...sent];
}

function stepLines(step: SiteTool['steps'][number]): string[] {
  if (!isRequestStep(step))
    return [
      [step.do, step.target, step.within && `in ${JSON.stringify(step.within)}`, step.value].filter(Boolean).join(' '),
    ];
  if (step.do === 'fetch') return requestLines(step.request);
  if (step.do === 'update')
    return [...requestLines(step.read.request, ', to read the record'), ...requestLines(step.write)];
  const button = step.form.button ? ` with its button ${JSON.stringify(step.form.button.label)}` : '';
  return [
    `GET ${step.page}`,
    ...requestLines(
      { method: 'POST', url: step.form.action, headers: step.headers },
      `${methodNote(step.form)}, its form${button}`,
    ),
  ];
}

/** Enabling a tool is tied to this. */
export function hashOfTool(tool: SiteTool): Promise<string> {
  return digestOf(tool);
}

export async function summarize(tool: SiteTool, pinned: boolean): Promise<ToolSummary> {
  const { name, description, source, params, steps } = tool;
  const lookups = params.flatMap((param) =>
    typeof param.lookup === 'object' ? requestLines(param.lookup.list.request, `, to look ${param.name} up`) : [],
  );
  return {
    ...{ name, description, source, pinned },
    hash: await hashOfTool(tool),
    effect: effectOfTool(tool),
    does: [...new Set(lookups), ...steps.flatMap(stepLines)],
    params: params.map((param) => param.name),
  };
}

function requestsOf(tool: SiteTool): RequestTemplate[] {
  const step = requestStepOf(tool);
  const own =
    step?.do === 'submit'
      ? ({ method: 'POST', url: step.form.action, headers: step.headers } as const)
      : step?.do === 'update'
        ? step.write
        : step?.request;
  return [...readsAhead(tool), ...(own ? [own] : [])];
}

function faultOf(tool: SiteTool, origins: readonly string[]): string | undefined {
  const names = tool.params.map(({ name }) => name);
  const [step, requests] = [requestStepOf(tool), requestsOf(tool)];
  const pagers = [
    step?.do === 'update' ? step.read : step,
    ...tool.params.map(({ lookup }) => typeof lookup === 'object' && lookup.list),
  ];
  const known = [
    ...names,
    ...pagers.flatMap((list) => (list && 'paging' in list ? [list.paging?.param, list.paging?.sizeParam] : [])),
  ];
  const filled = requests.filter(({ url }) => step?.do !== 'submit' || url !== step.form.action);
  const unknown = [
    ...filled.flatMap((request) => [...paramsInAddress(request.url), ...paramsIn(request)]),
    ...(step?.do === 'update' ? step.keys : []),
  ].find((name) => !known.includes(name));
  const foreign = [...requests.map(({ url }) => url), ...(tool.origin ? [tool.origin] : [])].find(
    (url) => !inScope(url, origins),
  );
  const acting = readsAhead(tool).find((request) => requestEffect(request) !== 'read');
  if (JSON.stringify(tool).length > LIMITS.toolChars) return `is over ${LIMITS.toolChars} characters`;
  if (new Set(names).size < names.length) return 'has two parameters of one name';
  if (unknown !== undefined) return `uses ${JSON.stringify(unknown)}, which is not one of its parameters`;
  if (foreign) return `reaches ${URL.parse(foreign)?.origin ?? 'an address'}, which is not an allowed origin`;
  if (tokensIn(requests).some((source) => !TokenSource.safeParse(source).success))
    return 'has a token with no valid source';
  if (requests.some(({ headers }) => paramsIn(headers).length)) return 'puts an argument into a header';
  if (requests.some(({ graphql }) => graphql !== undefined && !operationFacts(graphql)))
    return 'has GraphQL that is not one query or mutation';
  return acting && `would send ${requestTitle(acting)} before its card, and that may not only read`;
}

/** Beyond what its schema checks. */
export function checkTool(tool: SiteTool, origins: readonly string[]): Refusal | undefined {
  const fault = faultOf(tool, origins);
  return fault ? refuse('invalid_input', `The tool ${tool.name} ${fault}. Correct it in the dashboard.`) : undefined;
}
