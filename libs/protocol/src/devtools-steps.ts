import * as z from 'zod';
import { LIMITS } from './limits';
import { Address, MaxChars, step, Target } from './step-parts';
import { SEVERITIES } from './vocabulary';

const Count = z.int().min(1).max(LIMITS.watchedRequests).optional();
const Word = z.string().trim().min(1).max(LIMITS.nameChars).optional();

export const ErrorsOptions = z.strictObject({
  severity: z.enum(SEVERITIES).optional(),
  find: Target.optional(),
  limit: Count,
  stack: z.boolean().optional(),
});

export const SourceOptions = z.strictObject({
  url: Address,
  line: z.int().min(1).optional(),
  column: z.int().min(0).optional(),
  lines: z.int().min(1).max(LIMITS.sourceLines).optional(),
});

export const CodeSearchOptions = z.strictObject({
  query: z.string().min(1).max(LIMITS.targetChars),
  url: Address.optional(),
  limit: Count,
});

export const CoverageOptions = z.strictObject({
  duration_ms: z.int().min(100).max(LIMITS.sampleMs).optional(),
});

export const RequestsOptions = z.strictObject({
  url: Address.optional(),
  method: Word,
  status: Word,
  type: Word,
  limit: Count,
});

export const RequestOptions = z.strictObject({
  id: z.string().trim().min(1).max(LIMITS.nameChars),
  body: z.enum(['shape', 'values']).optional(),
  path: Target.optional(),
  max_chars: MaxChars,
});

export const EmulateOptions = z.strictObject({
  viewport: Word,
  device: Word,
  color_scheme: z.enum(['light', 'dark']).optional(),
  locale: Word,
  timezone: Word,
  network: z.enum(['offline', 'slow-3g', 'slow-4g', 'fast-4g', 'full']).optional(),
  reset: z.boolean().optional(),
});

export const EvalOptions = z.strictObject({
  expression: z.string().trim().min(1).max(LIMITS.scriptChars),
  max_chars: MaxChars,
});

/** The steps of the `devtools` toolset. Each is a plan by itself. */
export const DevtoolsStep = z.discriminatedUnion('do', [
  step('errors', ErrorsOptions.shape),
  step('source', SourceOptions.shape),
  step('search_code', CodeSearchOptions.shape),
  step('coverage', CoverageOptions.shape),
  step('hints', {}),
  step('requests', RequestsOptions.shape),
  step('request', RequestOptions.shape),
  step('clear_requests', {}),
  step('metrics', {}),
  step('emulate', EmulateOptions.shape),
  step('eval', EvalOptions.shape),
]);
export type DevtoolsStep = z.infer<typeof DevtoolsStep>;

const KINDS: ReadonlySet<string> = new Set(DevtoolsStep.options.map(({ shape }) => shape.do.value));

export function isDevtoolsStep(candidate: { readonly do: string }): candidate is DevtoolsStep {
  return KINDS.has(candidate.do);
}
