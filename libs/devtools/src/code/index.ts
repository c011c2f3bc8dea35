export * from './byte-cache';
export * from './code-text';
export * from './excerpts';
export * from './masked-code';
export * from './source-map';
export * from './source-view';
