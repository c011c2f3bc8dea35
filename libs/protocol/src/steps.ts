import * as z from 'zod';
import { DevtoolsStep } from './devtools-steps';
import { LIMITS } from './limits';
import { ProbeOptions, ToolCallOptions } from './site-tool';
import { Address, MaxChars, step, Target, Value } from './step-parts';

export const Direction = z.enum(['up', 'down', 'left', 'right', 'top', 'bottom']);
export type Direction = z.infer<typeof Direction>;

export const ReadOptions = z.strictObject({
  target: Target.optional(),
  find: z.string().trim().min(1).max(LIMITS.targetChars).optional(),
  view: z.enum(['outline', 'text', 'html']).optional(),
  cursor: z.string().max(LIMITS.targetChars).optional(),
  max_chars: MaxChars,
});
export type ReadOptions = z.infer<typeof ReadOptions>;

export const ExtractOptions = z.strictObject({
  kind: z.enum(['table', 'list', 'links', 'article']).optional(),
  target: Target.optional(),
  columns: z.array(Target).max(LIMITS.columns).optional(),
  where: z.array(Target).max(LIMITS.columns).optional(),
  sum: Target.optional(),
  limit: z.int().min(0).max(LIMITS.maxRows).optional(),
  pages: z.int().min(1).max(LIMITS.maxPages).optional(),
  refs: z.boolean().optional(),
  max_chars: MaxChars,
});
export type ExtractOptions = z.infer<typeof ExtractOptions>;

export const ScreenshotOptions = z.strictObject({
  target: Target.optional(),
  full_page: z.boolean().optional(),
  format: z.enum(['jpeg', 'png', 'pdf']).optional(),
});

export const TabsOptions = z.strictObject({
  action: z.enum(['list', 'open', 'focus', 'label', 'close']).optional(),
  tab: z.string().trim().max(LIMITS.nameChars).optional(),
  url: Address.optional(),
  label: z.string().trim().max(LIMITS.nameChars).optional(),
});

const Phrase = z.string().min(1).max(LIMITS.valueChars);
const Awaited = { target: Target.optional(), value: Target.optional() };

/** The steps that `act` offers. */
export const ActStep = z.discriminatedUnion('do', [
  step('click', { target: Target, value: z.enum(['double', 'right']).optional() }),
  step('fill', { target: Target, value: Value }),
  step('type', { target: Target, value: z.string().min(1).max(LIMITS.typedChars) }),
  step('replace', { target: Target, find: Phrase, value: Value }),
  step('press', { target: Target.optional(), value: z.string().min(1).max(LIMITS.nameChars) }),
  step('select', { target: Target, value: Value }),
  step('check', { target: Target, value: z.enum(['true', 'false']).optional() }),
  step('hover', { target: Target }),
  step('drag', { target: Target, value: Target }),
  step('scroll', { target: Target.optional(), value: Direction }),
  step('scroll_into_view', { target: Target }),
  step('goto', { value: Address }),
  step('wait', Awaited),
  step('wait_gone', Awaited),
  step('wait_url', { value: Address }),
  step('dialog', { value: z.enum(['accept', 'dismiss']), text: Value.optional() }),
  step('dismiss', {}),
  step('upload', { target: Target, value: Target.optional() }),
  step('download', { target: Target.optional(), value: Address.optional() }),
  step('highlight', { target: Target }),
  step('handover', { value: Target }),
  step('read', ReadOptions.shape),
]);

export const Step = z.discriminatedUnion('do', [
  ...ActStep.options,
  ...DevtoolsStep.options,
  step('status', {}),
  step('site_tool', ToolCallOptions.shape),
  step('probe', ProbeOptions.shape),
  step('read_selection', {}),
  step('extract', ExtractOptions.shape),
  step('screenshot', ScreenshotOptions.shape),
  step('tabs', TabsOptions.shape),
]);
export type Step = z.infer<typeof Step>;
export type StepOf<Kind extends Step['do']> = Extract<Step, { do: Kind }>;

export const Plan = z.array(Step).min(1).max(LIMITS.stepsPerPlan);
export type Plan = z.infer<typeof Plan>;
