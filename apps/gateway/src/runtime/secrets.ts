import { createHash, timingSafeEqual } from 'node:crypto';

/** Takes the same time wherever two secrets of one length differ. Their length is no secret. */
export function sameSecret(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
