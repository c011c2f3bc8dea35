export * from './instructions';
export * from './registry';
export * from './result';
export { toolForSite } from './site-tools';
export type { SiteToolCall, Tool, ToolDefinition, Work } from './tool';
