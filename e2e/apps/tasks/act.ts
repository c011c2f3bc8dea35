import { idOf } from '../../support/ai';
import type { Model, ToolCall } from './model';

export type Step = { do: string } & Record<string, unknown>;

export const click = (target: string, value?: 'double'): Step => ({ do: 'click', target, value });
export const fill = (target: string, value: string): Step => ({ do: 'fill', target, value });
export const waitFor = (value: string): Step => ({ do: 'wait', value });
export const find = (phrase: string): Step => ({ do: 'read', find: phrase });

/** An action that outlasts its call is followed up as its reply asks, and those calls count too. */
async function untilDone(model: Model, ...call: ToolCall) {
  let reply = await model.call(...call);
  while (reply.startsWith('running')) reply = await model.call('action_status', { id: idOf(reply), wait_seconds: 20 });
  return reply;
}

export function act(model: Model, ...steps: Step[]) {
  return untilDone(model, 'act', { steps });
}

export function runTool(model: Model, name: string, args: Record<string, unknown>) {
  return untilDone(model, 'run_site_tool', { name, args });
}
