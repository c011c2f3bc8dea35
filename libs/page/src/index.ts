export type { Pulse } from './acting/activity';
export type { Inspection, TargetStep } from './acting/actor';
export type { Point } from './acting/pointer';
export * from './agent';
export { parseRef } from './targets';
