import { HttpStatus, Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { LIMITS, refuse } from '@sitebridge/protocol';
import { json, raw, type Response } from 'express';
import type { Observable } from 'rxjs';
import { TOO_LARGE } from '../policy/size.guard';
import { FILE_TOO_LARGE } from '../site-tools/file-text';
import { RefusalException } from './refusal.exception';
import { ParseException } from './refusal.filter';

const NOT_JSON = refuse('invalid_input', 'The body is not valid JSON. Send one JSON object, in UTF-8.');

/** Marks a route whose body is a file's bytes, whatever its declared type. */
export const FileBody = Reflector.createDecorator<undefined, true>({ transform: () => true });

/** An interceptor, not middleware, so that a body is read only after the guards have passed its sender. */
@Injectable()
export class JsonBodyInterceptor implements NestInterceptor {
  private readonly parse = json({ limit: LIMITS.bodyBytes, inflate: false });
  private readonly read = raw({ limit: LIMITS.answerBytes, inflate: false, type: () => true });

  constructor(private readonly reflector: Reflector) {}

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    if (context.getType() !== 'http') return next.handle();
    const response = context.switchToHttp().getResponse<Response>();
    const isFile = this.reflector.get(FileBody, context.getHandler());
    const error = await new Promise<unknown>((resolve) =>
      (isFile ? this.read : this.parse)(response.req, response, resolve),
    );
    if (!error) return next.handle();
    throw (error as { status?: number }).status === HttpStatus.PAYLOAD_TOO_LARGE
      ? new RefusalException(isFile ? FILE_TOO_LARGE : TOO_LARGE, HttpStatus.PAYLOAD_TOO_LARGE)
      : new ParseException(NOT_JSON);
  }
}
