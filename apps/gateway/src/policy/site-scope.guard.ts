import { HttpStatus, Injectable } from '@nestjs/common';
import { refuse, type Refusal } from '@sitebridge/protocol';
import { Catalog } from '../storage/catalog';
import type { Access, PolicyGuard } from './policy-guard';

/** The same whether or not the site exists. */
const OUT_OF_SCOPE = refuse(
  'access_denied',
  'This connection is not for that site. Use the address from "Connect AI" in the dashboard.',
);
const NOT_READY = refuse(
  'access_denied',
  'The site is not set up yet. Ask the person to press "Allow & open" in the side panel, sign in, ' +
    'and then press "I\'m signed in · Create MCP" in the dashboard.',
);

@Injectable()
export class SiteScopeGuard implements PolicyGuard {
  readonly status = HttpStatus.FORBIDDEN;

  constructor(private readonly catalog: Catalog) {}

  check({ connectionId, siteId, tool }: Access): Refusal | undefined {
    if (!this.catalog.reaches(connectionId, siteId)) return OUT_OF_SCOPE;
    return tool && !this.catalog.sites.get(siteId)?.ready ? NOT_READY : undefined;
  }
}
