export * from './arguments';
export * from './effect';
export * from './graphql';
export * from './json';
export * from './recording';
export * from './review';
export * from './template';
export { methodNote, methodOf } from './form-method';
