import { Inject, Injectable } from '@nestjs/common';
import type { Refusal } from '@sitebridge/protocol';
import { POLICY_GUARDS, type Access, type PolicyGuard } from './policy-guard';

export interface Denial {
  readonly refusal: Refusal;
  readonly status: number;
}

@Injectable()
export class PolicyService {
  constructor(@Inject(POLICY_GUARDS) private readonly guards: readonly PolicyGuard[]) {}

  /** The first guard's "no", if there is one. */
  check(access: Access): Denial | undefined {
    for (const guard of this.guards) {
      const refusal = guard.check(access);
      if (refusal) return { refusal, status: guard.status };
    }
    return undefined;
  }
}
