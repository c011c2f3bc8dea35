/** Without its query, its fragment and any `;name=value` in its path, where Java servers put the session's id. */
export function bareAddress(address: string): string {
  return address.replace(/[?#].*/s, '').replace(/;[^/;=]+=[^/;]*/g, '');
}
