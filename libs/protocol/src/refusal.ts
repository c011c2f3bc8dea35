export const ERROR_CODES = [
  'access_blocked',
  'access_denied',
  'ambiguous_target',
  'browser_offline',
  'captcha_detected',
  'card_ended',
  'conflict',
  'debugger_unavailable',
  'dialog_open',
  'gateway_offline',
  'internal_error',
  'invalid_input',
  'navigation_failed',
  'not_found',
  'origin_not_allowed',
  'outcome_lost',
  'page_unresponsive',
  'rate_limited',
  'request_failed',
  'script_failed',
  'sensitive_field',
  'signed_out',
  'stale_target',
  'tab_closed',
  'target_covered',
  'target_disabled',
  'target_not_found',
  'too_large',
  'value_rejected',
  'wrong_target',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** An expected "no". The message gives the cause, then the next step. */
export interface Refusal {
  readonly code: ErrorCode;
  readonly message: string;
}

export function refuse(code: ErrorCode, message: string): Refusal {
  return { code, message };
}

export function isRefusal(value: unknown): value is Refusal {
  return typeof value === 'object' && value !== null && 'code' in value && 'message' in value;
}

export function refusalLine({ code, message }: Refusal): string {
  return `${code}: ${message}`;
}
