import { idOf } from '../../support/ai';
import type { Model } from './model';

export type Step = { do: string } & Record<string, unknown>;

export const click = (target: string, value?: 'double'): Step => ({ do: 'click', target, value });
export const fill = (target: string, value: string): Step => ({ do: 'fill', target, value });
export const waitFor = (value: string): Step => ({ do: 'wait', value });
export const find = (phrase: string): Step => ({ do: 'read', find: phrase });

/** Runs a batch. One that outlasts its call is followed up as its reply asks, and those calls count too. */
export async function act(model: Model, ...steps: Step[]) {
  let reply = await model.call('act', { steps });
  while (reply.startsWith('running')) reply = await model.call('action_status', { id: idOf(reply), wait_seconds: 20 });
  return reply;
}
