export * from './address';
export * from './effects';
export * from './links';
export * from './origins';
export * from './plain-text';
export * from './redact';
export * from './secret-names';
export * from './keys';
