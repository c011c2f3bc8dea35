import type { DocumentHints, VitalsReport } from '@sitebridge/devtools';

/** What `vitals.js` and `hints.js` leave in the extension's world of a document, out of the page's reach. */
export interface Inspectors {
  vitals: () => Promise<VitalsReport>;
  hints: () => Promise<DocumentHints>;
}

export type InspectedWorld = { sitebridgeInspectors?: Partial<Inspectors> };
