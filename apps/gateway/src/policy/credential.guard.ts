import { HttpStatus, Injectable } from '@nestjs/common';
import { refuse, type Refusal } from '@sitebridge/protocol';
import { Catalog } from '../storage/catalog';
import type { Access, PolicyGuard } from './policy-guard';

const NO_CREDENTIAL = refuse(
  'access_denied',
  'The token is missing or wrong, or its connection was removed. Get a configuration from "Connect AI" in the dashboard.',
);

@Injectable()
export class CredentialGuard implements PolicyGuard {
  readonly status = HttpStatus.UNAUTHORIZED;

  constructor(private readonly catalog: Catalog) {}

  check({ connectionId }: Access): Refusal | undefined {
    return this.catalog.connections.has(connectionId) ? undefined : NO_CREDENTIAL;
  }
}
