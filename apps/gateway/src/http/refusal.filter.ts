import { Catch, HttpException, HttpStatus, Logger, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import { refuse, type Refusal } from '@sitebridge/protocol';
import type { Request, Response } from 'express';
import { RefusalException } from './refusal.exception';

const JSON_RPC_SERVER_ERROR = -32000;

export const NO_ROUTE = refuse('not_found', 'There is nothing at this address. An MCP address is /mcp/<site id>.');
const MALFORMED = refuse('invalid_input', 'The request is malformed. Check its address and headers.');
export const INTERNAL_ERROR = refuse('internal_error', "The gateway failed. Its log has the cause; it's a bug.");

/** An MCP client understands only JSON-RPC errors; everyone else gets the refusal itself. */
export function sendRefusal(response: Response, status: number, refusal: Refusal, rpcCode?: number): void {
  if (response.headersSent) return void response.end();
  if (status === HttpStatus.UNAUTHORIZED) response.setHeader('WWW-Authenticate', 'Bearer');
  const error = {
    code: rpcCode ?? JSON_RPC_SERVER_ERROR,
    message: `${refusal.code}: ${refusal.message}`,
    data: refusal,
  };
  const isMcp = /^\/mcp(?:[/?]|$)/i.test(response.req.originalUrl);
  response.status(status).json(isMcp ? { jsonrpc: '2.0', id: null, error } : refusal);
}

export class ParseException extends RefusalException {
  static readonly RPC_CODE = -32700;
}

function statusOf(error: unknown): number {
  if (error instanceof HttpException) return error.getStatus();
  // Express marks the client's mistakes, such as a bad percent escape, with a status.
  return (error as { status?: number } | null)?.status ?? HttpStatus.INTERNAL_SERVER_ERROR;
}

/** Other errors' messages may quote the request, so none of them reaches the client. */
@Catch()
export class RefusalFilter implements ExceptionFilter {
  private readonly logger = new Logger('Http');

  catch(error: unknown, host: ArgumentsHost): void {
    const response = host.switchToHttp().getResponse<Response>();
    const request: Request = response.req;
    const status = statusOf(error);
    const refusal = error instanceof RefusalException ? error.refusal : this.explain(error, status);
    const send = (): void =>
      sendRefusal(response, status, refusal, error instanceof ParseException ? ParseException.RPC_CODE : undefined);
    // Closing the socket on a client that is still sending would cost it the answer.
    if (request.complete || response.shouldKeepAlive) send();
    else request.once('end', send).resume();
  }

  private explain(error: unknown, status: number): Refusal {
    if (status === HttpStatus.NOT_FOUND) return NO_ROUTE;
    if (status < HttpStatus.INTERNAL_SERVER_ERROR) return MALFORMED;
    this.logger.error(error);
    return INTERNAL_ERROR;
  }
}
