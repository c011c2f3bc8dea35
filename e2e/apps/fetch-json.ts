/** Calls an application's own API from outside the browser. */
export async function fetchJson(method: string, url: string, headers: Record<string, string>, body?: unknown) {
  const response = await fetch(url, {
    method,
    // A connection that is kept through a long test may be closed by the server just as it is used again.
    headers: { ...headers, 'content-type': 'application/json', connection: 'close' },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${method} ${url}: ${response.status} ${text}`);
  return { body: text ? JSON.parse(text) : undefined, headers: response.headers };
}
