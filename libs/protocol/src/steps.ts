import * as z from 'zod';
import { LIMITS } from './limits';

export const Target = z.string().trim().min(1).max(LIMITS.targetChars);
export const Value = z.string().max(LIMITS.valueChars);
export const Address = z.string().trim().min(1).max(LIMITS.urlChars);
export const Direction = z.enum(['up', 'down', 'left', 'right', 'top', 'bottom']);
export type Direction = z.infer<typeof Direction>;

export const ReadOptions = z.strictObject({
  target: Target.optional(),
  find: z.string().trim().min(1).max(LIMITS.targetChars).optional(),
  view: z.enum(['outline', 'text', 'html']).optional(),
  cursor: z.string().max(LIMITS.targetChars).optional(),
  max_chars: z.int().min(LIMITS.minReadChars).max(LIMITS.maxReadChars).optional(),
});
export type ReadOptions = z.infer<typeof ReadOptions>;

export const Step = z.discriminatedUnion('do', [
  z.strictObject({ do: z.literal('status') }),
  ReadOptions.extend({ do: z.literal('read') }),
  z.strictObject({ do: z.literal('read_selection') }),
  z.strictObject({ do: z.literal('goto'), value: Address }),
  z.strictObject({ do: z.literal('scroll'), target: Target.optional(), value: Direction }),
  z.strictObject({ do: z.literal('click'), target: Target }),
  z.strictObject({ do: z.literal('fill'), target: Target, value: Value }),
  z.strictObject({ do: z.literal('select'), target: Target, value: Value }),
]);
export type Step = z.infer<typeof Step>;
export type StepOf<Kind extends Step['do']> = Extract<Step, { do: Kind }>;

export const Plan = z.array(Step).min(1).max(LIMITS.stepsPerPlan);
export type Plan = z.infer<typeof Plan>;
