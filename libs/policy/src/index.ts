export * from './address';
export * from './origins';
export * from './plain-text';
