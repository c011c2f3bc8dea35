export * from './addresses';
export * from './columns';
export * from './model';
export * from './names';
export * from './paging-names';
