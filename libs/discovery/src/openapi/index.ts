// An entry of its own keeps the YAML parser out of the extension.
export * from './read-openapi';
export { loginWorks } from './trials';
