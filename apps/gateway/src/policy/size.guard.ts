import { HttpStatus, Injectable } from '@nestjs/common';
import { LIMITS, refuse, type Refusal } from '@sitebridge/protocol';
import type { Access, PolicyGuard } from './policy-guard';

export const TOO_LARGE = refuse('too_large', `The request is over ${LIMITS.bodyBytes / 2 ** 20} MiB. Send less.`);

/** Refuses by the declared size, before anything is read. The body parser stops a request that declares none. */
@Injectable()
export class SizeGuard implements PolicyGuard {
  readonly status = HttpStatus.PAYLOAD_TOO_LARGE;

  check({ bytes }: Access): Refusal | undefined {
    return bytes > LIMITS.bodyBytes ? TOO_LARGE : undefined;
  }
}
