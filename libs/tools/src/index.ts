export * from './instructions';
export * from './registry';
export * from './result';
export type { Tool, ToolDefinition, Work } from './tool';
