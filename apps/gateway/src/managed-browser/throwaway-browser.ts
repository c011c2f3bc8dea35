import type { Refusal } from '@sitebridge/protocol';
import type { DevToolsPipe } from './devtools-pipe';

/** A string, because the demo is bundled apart from the gateway and so has none of its classes. */
export const THROWAWAY_BROWSERS = 'ThrowawayBrowsers';

export interface ThrowawayBrowser {
  readonly browserId: string;
  readonly pipe: DevToolsPipe;
  readonly ended: Promise<unknown>;
}

/** No route leads here: only code in the gateway's own process can have a site allowed without the person. */
export interface ThrowawayBrowsers {
  /** Starts Chrome on an empty profile, with the site allowed and open. The profile is deleted when Chrome ends. */
  open(siteId: string): Promise<ThrowawayBrowser | Refusal>;
}
