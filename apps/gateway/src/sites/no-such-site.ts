import { refuse } from '@sitebridge/protocol';

export const NO_SUCH_SITE = refuse('not_found', 'There is no site with that id. "sitebridge site list" shows them.');
