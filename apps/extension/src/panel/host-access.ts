import { matchPattern } from '@sitebridge/policy';
import { refuse, type Refusal } from '@sitebridge/protocol';
import { fromEventPattern, merge, startWith, switchMap, type Observable } from 'rxjs';

/** Those of the origins that Chrome has not granted to the extension, now and after each change. */
export function observeWithheld(origins: readonly string[]): Observable<string[]> {
  const changes = [chrome.permissions.onAdded, chrome.permissions.onRemoved].map((event) =>
    fromEventPattern(
      (listener) => event.addListener(listener),
      (listener) => event.removeListener(listener),
    ),
  );
  return merge(...changes).pipe(
    startWith(null),
    switchMap(async () => {
      const granted = await Promise.all(
        origins.map((origin) => chrome.permissions.contains({ origins: [matchPattern(origin)] })),
      );
      return origins.filter((_, index) => !granted[index]);
    }),
  );
}

/** Call this straight from a click: Chrome prompts only during a gesture. One origin a prompt, so that each is read. */
export async function requestAccess(origins: readonly string[]): Promise<Refusal | null> {
  for (const origin of origins) {
    try {
      if (!(await chrome.permissions.request({ origins: [matchPattern(origin)] }))) {
        return refuse('access_denied', `Chrome was not given access to ${origin}. Press again, and choose Allow.`);
      }
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      // The gesture runs out while the person reads an earlier origin's prompt.
      return /gesture/i.test(reason)
        ? refuse('access_denied', `Chrome asks about one origin at a time. Press again to go on with ${origin}.`)
        : refuse('access_blocked', `Chrome cannot give access to ${origin}: ${reason}`);
    }
  }
  return null;
}
