import type { IncomingMessage } from 'node:http';
import { HttpStatus } from '@nestjs/common';
import { EXTENSION_ORIGIN, refuse, type Refusal } from '@sitebridge/protocol';
import type { NextFunction, Request, Response } from 'express';
import { LOOPBACK } from '../runtime/gateway-runtime';
import { sendRefusal } from './refusal.filter';

const WRONG_HOST = refuse('access_denied', `The Host header is not this gateway's. Use ${LOOPBACK} and its port.`);
const WRONG_ORIGIN = refuse('access_denied', 'The request comes from an Origin that may not use this address.');

const SECURITY_HEADERS = new Map([
  [
    'Content-Security-Policy',
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self'; " +
      "connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'",
  ],
  ['X-Content-Type-Options', 'nosniff'],
  ['Referrer-Policy', 'no-referrer'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['Cache-Control', 'no-store'],
]);

/** Any other name is one that somebody else's DNS points here. */
function ownHosts({ socket: { localPort } }: IncomingMessage): string[] {
  return [LOOPBACK, 'localhost'].flatMap((name) => [`${name}:${localPort}`, ...(localPort === 80 ? [name] : [])]);
}

function check(request: IncomingMessage, origins: readonly (string | undefined)[]): Refusal | undefined {
  if (!ownHosts(request).includes(request.headers.host?.toLowerCase() ?? '')) return WRONG_HOST;
  return origins.includes(request.headers.origin) ? undefined : WRONG_ORIGIN;
}

export function checkRequest(request: IncomingMessage): Refusal | undefined {
  return check(request, [undefined, ...ownHosts(request).map((host) => `http://${host}`)]);
}

export function checkRelayUpgrade(request: IncomingMessage): Refusal | undefined {
  return check(request, [EXTENSION_ORIGIN]);
}

/** The first middleware: it covers routes, the dashboard's files and 404s alike. */
export function localOnly(request: Request, response: Response, next: NextFunction): void {
  response.setHeaders(SECURITY_HEADERS);
  const refusal = checkRequest(request);
  if (refusal) sendRefusal(response, HttpStatus.FORBIDDEN, refusal);
  else next();
}
