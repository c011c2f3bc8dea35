export interface Challenge {
  /** Who is proving that it holds the key. */
  readonly prover: 'gateway' | 'browser';
  /** The port that the caller dialled. A program squatting on one port cannot pass on the answer of a gateway on another. */
  readonly port: number;
  /** Over HTTP, the caller's nonce. On the relay, the extension's and then the gateway's. */
  readonly nonces: readonly string[];
}

function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function randomHex(bytes = 32): string {
  return hex(crypto.getRandomValues(new Uint8Array(bytes)));
}

/** Shows that one holds `key` without giving it away. */
export async function prove(key: string, { prover, port, nonces }: Challenge): Promise<string> {
  const encoder = new TextEncoder();
  const secret = await crypto.subtle.importKey('raw', encoder.encode(key), { name: 'HMAC', hash: 'SHA-256' }, false, [
    'sign',
  ]);
  const text = ['sitebridge', prover, port, ...nonces].join(':');
  return hex(new Uint8Array(await crypto.subtle.sign('HMAC', secret, encoder.encode(text))));
}
