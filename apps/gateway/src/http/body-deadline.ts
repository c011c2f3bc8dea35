import type { IncomingMessage } from 'node:http';
import type { NextFunction, Request, Response } from 'express';

const BODY_MS = 5 * 60_000;
const deadlines = new WeakMap<IncomingMessage, NodeJS.Timeout>();

/** Hangs up on a body that never ends. It stands in for Node's `requestTimeout`, which no request can be spared. */
export function bodyDeadline(request: Request, _response: Response, next: NextFunction): void {
  deadlines.set(request, setTimeout(() => request.complete || request.socket.destroy(), BODY_MS).unref());
  request.once('close', () => liftBodyDeadline(request));
  next();
}

export function liftBodyDeadline(request: IncomingMessage): void {
  clearTimeout(deadlines.get(request));
}
