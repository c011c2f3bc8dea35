import { CLIENT_INFO_META_KEY } from '@modelcontextprotocol/server';
import { clip } from '@sitebridge/policy';
import { LIMITS } from '@sitebridge/protocol';

/** What an AI app calls itself, from client info that nothing has checked. */
export function clientName(info: unknown): string | undefined {
  const name = (info as { name?: unknown } | null | undefined)?.name;
  return (typeof name === 'string' && clip(name.trim(), LIMITS.nameChars)) || undefined;
}

/** The name in a handshake of 2024 or 2025, or in any request of a later revision. */
export function clientNameIn(message: unknown): string | undefined {
  const { params } = (message ?? {}) as { params?: { clientInfo?: unknown; _meta?: Record<string, unknown> } };
  return clientName(params?.clientInfo ?? params?._meta?.[CLIENT_INFO_META_KEY]);
}
