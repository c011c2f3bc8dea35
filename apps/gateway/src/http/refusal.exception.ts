import { HttpException, HttpStatus } from '@nestjs/common';
import { isRefusal, type ErrorCode, type Refusal } from '@sitebridge/protocol';

/** Any other refusal is about the state of a site or browser, and is a 409. */
const STATUSES: Partial<Record<ErrorCode, HttpStatus>> = {
  invalid_input: HttpStatus.BAD_REQUEST,
  too_large: HttpStatus.BAD_REQUEST,
  not_found: HttpStatus.NOT_FOUND,
  internal_error: HttpStatus.INTERNAL_SERVER_ERROR,
};

export class RefusalException extends HttpException {
  constructor(
    readonly refusal: Refusal,
    status: number = STATUSES[refusal.code] ?? HttpStatus.CONFLICT,
  ) {
    super(refusal, status);
  }
}

/** Where a service's refusal, which is a value, becomes an HTTP error. */
export function orThrow<Value>(value: Value | Refusal): Value {
  if (isRefusal(value)) throw new RefusalException(value);
  return value;
}
