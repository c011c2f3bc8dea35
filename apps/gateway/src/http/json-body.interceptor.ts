import { HttpStatus, Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { LIMITS, refuse } from '@sitebridge/protocol';
import { json, type Response } from 'express';
import type { Observable } from 'rxjs';
import { TOO_LARGE } from '../policy/size.guard';
import { RefusalException } from './refusal.exception';
import { ParseException } from './refusal.filter';

const NOT_JSON = refuse('invalid_input', 'The body is not valid JSON. Send one JSON object, in UTF-8.');

/** An interceptor, not middleware, so that a body is read only after the guards have passed its sender. */
@Injectable()
export class JsonBodyInterceptor implements NestInterceptor {
  private readonly parse = json({ limit: LIMITS.bodyBytes, inflate: false });

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    if (context.getType() !== 'http') return next.handle();
    const response = context.switchToHttp().getResponse<Response>();
    const error = await new Promise<unknown>((resolve) => this.parse(response.req, response, resolve));
    if (!error) return next.handle();
    throw (error as { status?: number }).status === HttpStatus.PAYLOAD_TOO_LARGE
      ? new RefusalException(TOO_LARGE, HttpStatus.PAYLOAD_TOO_LARGE)
      : new ParseException(NOT_JSON);
  }
}
