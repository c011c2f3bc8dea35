import { fromEvent, map, startWith, type Observable } from 'rxjs';

const KEY = 'token';

function takeToken(): string | null {
  const token = new URLSearchParams(location.hash.slice(1)).get(KEY);
  if (token) sessionStorage.setItem(KEY, token);
  // Replaced, not pushed, so that the link stays neither in the address bar nor behind the Back button.
  if (location.hash) history.replaceState(null, '', location.pathname);
  return sessionStorage.getItem(KEY);
}

/** The token of the setup link that opened this tab, and of each one pasted into it later. */
export function observeToken(): Observable<string | null> {
  return fromEvent(window, 'hashchange').pipe(startWith(null), map(takeToken));
}
