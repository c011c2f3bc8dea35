import type { Param, SiteTool } from '@sitebridge/protocol';

export const ORIGIN = 'https://mail.example';

export function reading(name: string, fields: string[] = [], params: Param[] = [], description = ''): SiteTool {
  const request = { method: 'GET', url: `${ORIGIN}/api/things` } as const;
  return { name, description, source: 'traffic', params, steps: [{ do: 'fetch', request, fields }] };
}

export function writing(name: string, params: Param[] = [], description = ''): SiteTool {
  const request = { method: 'POST', url: `${ORIGIN}/api/things` } as const;
  return { name, description, source: 'traffic', params, steps: [{ do: 'fetch', request }] };
}

export function texts(...names: string[]): Param[] {
  return names.map((name) => ({ name, type: 'string' }));
}
