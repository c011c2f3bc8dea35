import { click, fillField, navigate, scroll, selectOption } from './acting-tools';
import { actionStatus, readPage, readSelection, siteStatus } from './reading-tools';
import type { Tool } from './tool';

export const TOOLS: readonly Tool[] = [
  siteStatus,
  readPage,
  readSelection,
  navigate,
  click,
  fillField,
  selectOption,
  scroll,
  actionStatus,
];
