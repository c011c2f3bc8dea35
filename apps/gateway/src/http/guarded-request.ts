import type { Request } from 'express';
import type { Access } from '../policy/policy-guard';

/** A request on a route whose audience is `connection`, once the guard has passed it. */
export interface GuardedRequest extends Request {
  access: Access;
}

export function bearerToken({ headers }: Request): string {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
}
