import type { SiteView } from '@sitebridge/protocol';

/** How far a site is set up, and what the person does next if it cannot be used yet. */
export function siteState({ id, browserId, presence, ready }: SiteView): { label: string; next?: string } {
  if (!browserId) return { label: 'not allowed yet', next: 'Press "Allow & open" in Chrome\'s side panel.' };
  if (!presence) return { label: 'its browser is offline', next: 'Open the Chrome profile that holds the site.' };
  if (!ready) return { label: 'not ready yet', next: `Sign in, then run \`sitebridge site ready ${id}\`.` };
  return { label: 'ready' };
}
