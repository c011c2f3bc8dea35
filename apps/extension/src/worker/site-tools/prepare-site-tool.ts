import { isRefusal, refuse, type Plan, type Refusal, type StepOf } from '@sitebridge/protocol';
import { checkTool, hashOfTool, parseCall, requestStepOf } from '@sitebridge/site-tools';
import type { NamedTool } from '../../shared/stored';
import type { Scope } from '../state/scope';
import type { Prepared, Stage } from '../steps/prepared';
import { isEnabled } from './offered';

type ToolStep = StepOf<'site_tool'>;

async function admit({ tool }: ToolStep, { siteId, origins }: Scope): Promise<NamedTool | Refusal> {
  const hash = await hashOfTool(tool);
  if (isEnabled(siteId, hash)) return checkTool(tool, origins) ?? { name: tool.name, hash };
  return refuse(
    'access_denied',
    `${tool.name} is off. Only the person can enable it, under "Site tools" in the side panel.`,
  );
}

/** Lets a site tool through only if the person has enabled exactly its content, and turns a recording into its steps. */
export async function unfold(plan: Plan, scope: Scope): Promise<{ steps: Plan; tool?: NamedTool } | Refusal> {
  const [step] = plan;
  if (step?.do !== 'site_tool' || plan.length > 1) return { steps: plan };
  const tool = await admit(step, scope);
  return isRefusal(tool) ? tool : { steps: plan, tool };
}

export async function prepareSiteTool(step: ToolStep, stage: Stage): Promise<Prepared | Refusal> {
  const named = await admit(step, stage.scope);
  const call = isRefusal(named) ? named : parseCall(step.tool, step.args);
  return isRefusal(call) ? call : refuse('not_found', `This extension cannot run ${requestStepOf(step.tool)?.do}.`);
}

export const prepareTrial = prepareSiteTool;
