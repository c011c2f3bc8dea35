export * from './client-configs';
export * from './server-name';
