import { refuse, type Json, type Plan, type Refusal, type Toolset } from '@sitebridge/protocol';
import * as z from 'zod';

export interface SiteToolCall {
  readonly siteTool: string;
  readonly args: Readonly<Record<string, Json>>;
}

/** What a call asks for: a plan for the browser, news of an earlier action, a search of the site tools, or a run of one. */
export type Work =
  | { readonly steps: Plan }
  | { readonly actionId: string; readonly waitSeconds: number }
  | { readonly query: string }
  | SiteToolCall;

export interface ToolDefinition {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: { readonly type: 'object'; readonly [keyword: string]: unknown };
  readonly annotations: Readonly<
    Record<'readOnlyHint' | 'destructiveHint' | 'idempotentHint' | 'openWorldHint', boolean>
  >;
}

export interface Tool {
  readonly name: string;
  readonly toolset: Toolset;
  /** A hint for AI apps, and for telling repeated calls apart. The extension works out the real effect itself. */
  readonly readOnly: boolean;
  readonly definition: ToolDefinition;
  parse(args: unknown): Work | Refusal;
}

interface ToolRecord<Input extends z.ZodObject> {
  readonly name: string;
  readonly toolset: Toolset;
  readonly description: string;
  /** The most that the tool can do to a site. */
  readonly reach: 'reads' | 'moves' | 'changes';
  readonly input: Input;
  /** A simpler schema to list, where `input` is too rich for AI apps. */
  readonly listed?: z.ZodObject;
  readonly plan: (input: z.output<Input>) => Plan | Work;
}

/** Bounds are enforced with a clear error, so spelling them out would only cost every conversation tokens. */
const UNLISTED = new Set([
  '$schema',
  'additionalProperties',
  'minLength',
  'maxLength',
  'minimum',
  'maximum',
  'maxItems',
  'propertyNames',
]);

function inputSchema(input: z.ZodObject): ToolDefinition['inputSchema'] {
  const schema = z.toJSONSchema(input, { io: 'input' });
  const text = JSON.stringify(schema, (key, value: unknown) => (UNLISTED.has(key) ? undefined : value));
  return JSON.parse(text) as ToolDefinition['inputSchema'];
}

function explain(name: string, { issues }: z.ZodError): Refusal {
  const causes = issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
  const code = issues.some((issue) => issue.code === 'too_big') ? 'too_large' : 'invalid_input';
  return refuse(
    code,
    `${causes.join('; ').slice(0, 600).toWellFormed()}. Correct the arguments and call ${name} again.`,
  );
}

export function defineTool<Input extends z.ZodObject>(record: ToolRecord<Input>): Tool {
  const { name, toolset, description, reach, input, plan } = record;
  const readOnly = reach === 'reads';
  return {
    name,
    toolset,
    readOnly,
    definition: {
      name,
      description,
      inputSchema: inputSchema(record.listed ?? input),
      annotations: {
        readOnlyHint: readOnly,
        destructiveHint: reach === 'changes',
        idempotentHint: readOnly,
        openWorldHint: true,
      },
    },
    parse(args) {
      const parsed = input.safeParse(args ?? {});
      if (!parsed.success) return explain(name, parsed.error);
      const work = plan(parsed.data);
      return Array.isArray(work) ? { steps: work } : work;
    },
  };
}
