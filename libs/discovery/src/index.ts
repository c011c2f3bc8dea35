export * from './addresses';
export * from './columns';
export * from './graphql/introspection';
export * from './graphql/literals';
export * from './model';
export * from './names';
export * from './paging-names';
export * from './traffic/shapes';
