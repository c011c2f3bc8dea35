import * as z from 'zod';
import { LIMITS } from './limits';

export const Target = z.string().trim().min(1).max(LIMITS.targetChars);
export const Value = z.string().max(LIMITS.valueChars);
export const Address = z.string().trim().min(1).max(LIMITS.urlChars);
export const MaxChars = z.int().min(LIMITS.minReadChars).max(LIMITS.maxReadChars).optional();

export function step<Kind extends string, Shape extends z.ZodRawShape>(
  kind: Kind,
  shape: Shape,
): z.ZodObject<{ do: z.ZodLiteral<Kind> } & Shape, z.core.$strict> {
  return z.strictObject({ do: z.literal(kind), ...shape }) as ReturnType<typeof step<Kind, Shape>>;
}
