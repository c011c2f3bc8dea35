import {
  refuse,
  type FetchStep,
  type Incoming,
  type Refusal,
  type SiteTool,
  type SubmitStep,
} from '@sitebridge/protocol';
import type { Args } from '@sitebridge/site-tools';
import type { Batch, Intent } from '../intent';
import type { Visit } from '../visit';

const UNREAD = Promise.resolve(refuse('not_found', 'This extension cannot run tools on HTML pages.'));

export const htmlBatch: (visit: Visit, step: FetchStep, incoming: Incoming) => Promise<Batch | Refusal> = () => UNREAD;
export const choicesOnPage: (visit: Visit, tool: SiteTool, step: FetchStep, args: Args) => Promise<Args | Refusal> = (
  _visit,
  _tool,
  _step,
  args,
) => Promise.resolve(args);
export const intendSubmit: (
  visit: Visit,
  tool: SiteTool,
  step: SubmitStep,
  args: Args,
) => Promise<Intent | Refusal> = () => UNREAD;
