export * from './addresses';
export * from './model';
export * from './names';
