import type { HttpStatus } from '@nestjs/common';
import type { Refusal } from '@sitebridge/protocol';
import type { Tool } from '@sitebridge/tools';

/** An AI app's request, as the guards see it. */
export interface Access {
  /** Empty when the token is no connection's. */
  readonly connectionId: string;
  readonly siteId: string;
  readonly bytes: number;
  /** Known only to the tool dispatcher: the HTTP guard runs before the body is read. */
  readonly tool?: Tool;
}

export interface PolicyGuard {
  /** For a refusal at the HTTP endpoint. */
  readonly status: HttpStatus;
  check(access: Access): Refusal | undefined;
}

export const POLICY_GUARDS = Symbol('POLICY_GUARDS');
