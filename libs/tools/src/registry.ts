import { act, click, fillField, navigate, scroll, selectOption, tabs } from './acting-tools';
import { DEVELOPER_TOOLS } from './developer-tools';
import { actionStatus, extract, readPage, readSelection, screenshot, siteStatus } from './reading-tools';
import { listSiteTools, runSiteTool } from './site-tools';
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
  act,
  actionStatus,
  extract,
  screenshot,
  tabs,
  listSiteTools,
  runSiteTool,
  ...DEVELOPER_TOOLS,
];
