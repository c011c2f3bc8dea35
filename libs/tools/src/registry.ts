import { act, click, fillField, navigate, scroll, selectOption, tabs } from './acting-tools';
import { DEVELOPER_TOOLS } from './developer-tools';
import { actionStatus, extract, readPage, readSelection, screenshot, siteStatus } from './reading-tools';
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
  ...DEVELOPER_TOOLS,
];
