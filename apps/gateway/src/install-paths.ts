import { join } from 'node:path';

/** The bundles run from dist/gateway, in a checkout and in the installed package alike. */
const dist = join(__dirname, '..');

export const INSTALL_PATHS = {
  bin: join(dist, '..', 'bin', 'sitebridge.mjs'),
  dashboard: join(dist, 'dashboard'),
  specWorker: join(dist, 'gateway', 'spec-worker.mjs'),
  extension: join(dist, 'extension'),
  minimalExtension: join(dist, 'extension-minimal'),
} as const;
