import {
  CodeSearchOptions,
  CoverageOptions,
  EmulateOptions,
  ErrorsOptions,
  EvalOptions,
  RequestOptions,
  RequestsOptions,
  SourceOptions,
} from '@sitebridge/protocol';
import * as z from 'zod';
import { defineTool, type Tool } from './tool';

const toolset = 'devtools';
const NOTHING = z.strictObject({});

/** Models write `500` where text is asked for. */
function asText<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess((value) => (typeof value === 'number' ? String(value) : value), schema);
}

export const DEVELOPER_TOOLS: readonly Tool[] = [
  defineTool({
    name: 'get_last_error',
    toolset,
    reach: 'reads',
    description:
      'What failed, and where: exceptions, console messages and failed requests, grouped, newest first, each with its code. ' +
      'severity is the least to show (error by default). find filters by text. stack adds the callers.',
    input: ErrorsOptions,
    plan: (options) => [{ do: 'errors', ...options }],
  }),
  defineTool({
    name: 'get_script_source',
    toolset,
    reach: 'reads',
    description:
      'Readable code around a line and column (from 1) of a loaded script, or of a file in its source map. url is any part of its address.',
    input: SourceOptions,
    plan: (options) => [{ do: 'source', ...options }],
  }),
  defineTool({
    name: 'find_by_string',
    toolset,
    reach: 'reads',
    description: 'Find exact text in the loaded scripts, with its place and context. url narrows the scripts.',
    input: CodeSearchOptions,
    plan: (options) => [{ do: 'search_code', ...options }],
  }),
  defineTool({
    name: 'coverage_snapshot',
    toolset,
    reach: 'reads',
    description:
      'The scripts and functions that are most active over the next duration_ms (1000 by default). It is sampled, so brief calls are missed.',
    input: CoverageOptions,
    plan: (options) => [{ do: 'coverage', ...options }],
  }),
  defineTool({
    name: 'symbolic_hints',
    toolset,
    reach: 'reads',
    description: "The page's resources, frameworks, names of globals, shape of storage (no values) and user agent.",
    input: NOTHING,
    plan: () => [{ do: 'hints' }],
  }),
  defineTool({
    name: 'list_network_requests',
    toolset,
    reach: 'reads',
    description:
      "The tab's latest requests. url is any part of the address; status such as 404, 5xx, failed or pending; type such as fetch, document, script, image.",
    input: RequestsOptions.extend({ status: asText(RequestsOptions.shape.status).optional() }),
    listed: RequestsOptions,
    plan: (options) => [{ do: 'requests', ...options }],
  }),
  defineTool({
    name: 'get_network_detail',
    toolset,
    reach: 'reads',
    description:
      "A request's headers and timing, by its id (r12). body gives its bodies in their place, as a shape or with values. path is a JSONPath into the response, such as $.items[0].",
    input: RequestOptions.extend({ id: asText(RequestOptions.shape.id) }),
    listed: RequestOptions,
    plan: (options) => [{ do: 'request', ...options }],
  }),
  defineTool({
    name: 'clear_network_requests',
    toolset,
    reach: 'moves',
    description: 'Forget the recorded requests, to see only those that follow.',
    input: NOTHING,
    plan: () => [{ do: 'clear_requests' }],
  }),
  defineTool({
    name: 'perf_metrics',
    toolset,
    reach: 'reads',
    description:
      'Heap, layout and style counts, TTFB, FCP, LCP, CLS and INP with their causes, long tasks and the slowest resources.',
    input: NOTHING,
    plan: () => [{ do: 'metrics' }],
  }),
  defineTool({
    name: 'emulate',
    toolset,
    reach: 'moves',
    description:
      'Emulate a viewport (390x844), a device (iphone, pixel, ipad, laptop, desktop), color scheme, locale (de-DE), timezone (Asia/Tokyo) or network speed in the tab. Settings add up until reset; none tells what is in force.',
    input: EmulateOptions,
    plan: (options) => [{ do: 'emulate', ...options }],
  }),
  defineTool({
    name: 'eval_script',
    toolset,
    reach: 'changes',
    description:
      'Run a JavaScript expression in the page and get its value; await works. It needs a switch of its own in the side panel, and the person approves each call, so try the other tools first.',
    input: EvalOptions,
    plan: (options) => [{ do: 'eval', ...options }],
  }),
];
