import { installPageWorld } from '@sitebridge/page';

installPageWorld();
