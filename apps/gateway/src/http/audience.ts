import { Reflector } from '@nestjs/core';

export type AudienceName = 'public' | 'dashboard' | 'connection';

/** Whose credential a route takes. A route that names no audience is denied to everyone. */
export const Audience = Reflector.createDecorator<AudienceName>();
