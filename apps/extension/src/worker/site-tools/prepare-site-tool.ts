import {
  isRefusal,
  refuse,
  type Plan,
  type Refusal,
  type RequestStep,
  type SiteTool,
  type StepOf,
} from '@sitebridge/protocol';
import {
  answersWithRows,
  checkTool,
  effectOfCall,
  hashOfTool,
  parseCall,
  requestStepOf,
  requestTitle,
  summarize,
  textOf,
  type Call,
} from '@sitebridge/site-tools';
import type { NamedTool } from '../../shared/stored';
import type { Scope } from '../state/scope';
import { looking, type Prepared, type Stage } from '../steps/prepared';
import { isEnabled } from './offered';
import { readTool } from './reading';
import { replay, type Replay } from './replay';
import { dryRunReply } from './row-results';
import { Visit } from './visit';
import { prepareWriting } from './writing';

const TRIAL_ROWS = 20;

type ToolStep = StepOf<'site_tool'>;

async function admit(tool: SiteTool, { siteId, origins }: Scope): Promise<NamedTool | Refusal> {
  const hash = await hashOfTool(tool);
  if (isEnabled(siteId, hash)) return checkTool(tool, origins) ?? { name: tool.name, hash };
  return refuse(
    'access_denied',
    `${tool.name} is off. Only the person can enable it, under "Site tools" in the side panel.`,
  );
}

/** Lets a site tool through only if the person has enabled exactly its content, and turns a recording into its steps. */
export async function unfold(plan: Plan, scope: Scope): Promise<(Replay & { tool?: NamedTool }) | Refusal> {
  const [step] = plan;
  if (step?.do !== 'site_tool' || plan.length > 1) return { steps: plan };
  const tool = await admit(step.tool, scope);
  if (isRefusal(tool)) return tool;
  const unfolded = requestStepOf(step.tool) ? { steps: plan } : await replay(step, scope);
  return isRefusal(unfolded) ? unfolded : { ...unfolded, tool };
}

function visitFor(tool: SiteTool, step: RequestStep, stage: Stage): Visit {
  const url = step.do === 'submit' ? step.page : step.do === 'update' ? step.write.url : step.request.url;
  return new Visit(stage, tool.origin ?? new URL(url).origin);
}

async function prepareRequests(
  tool: SiteTool,
  named: NamedTool,
  call: Call,
  stage: Stage,
): Promise<Prepared | Refusal> {
  const step = requestStepOf(tool);
  if (!step) return refuse('invalid_input', 'A recorded tool must be the only step.');
  const [visit, effect, verb] = [visitFor(tool, step, stage), effectOfCall(tool, call.rows[0]), `Run ${tool.name}`];
  if (step.do !== 'fetch' || !answersWithRows(tool)) return prepareWriting({ visit, tool, named, step, call });
  const changes = Object.entries(call.rows[0]).map(([name, value]) => ({ name, to: textOf(value) }));
  const shown = { verb, destination: requestTitle(step.request), rows: [{ label: '', changes }] };
  if (call.options.dry_run) return looking(verb, () => Promise.resolve(dryRunReply(shown, effect)));
  return { effect, shown, seal: '', commit: () => readTool(visit, tool, step, call) };
}

export async function prepareSiteTool({ tool, args }: ToolStep, stage: Stage): Promise<Prepared | Refusal> {
  const named = await admit(tool, stage.scope);
  if (isRefusal(named)) return named;
  const call = parseCall(tool, args);
  return isRefusal(call) ? call : prepareRequests(tool, named, call, stage);
}

/** The dashboard's test. It writes nothing, is told no word of the page's, and asks first if the tool is off. */
export async function prepareTrial({ tool, args }: ToolStep, stage: Stage): Promise<Prepared | Refusal> {
  const call = checkTool(tool, stage.scope.origins) ?? parseCall(tool, args);
  if (isRefusal(call)) return call;
  const named = { name: tool.name, hash: await hashOfTool(tool) };
  const reads = effectOfCall(tool, call.rows[0]) === 'read';
  const trial = looking(`Test ${tool.name}`, async (turn) => {
    if (!requestStepOf(tool))
      return { notes: ['Its arguments fit. A recording is checked against the page only as it runs.'] };
    const options = reads ? { limit: TRIAL_ROWS } : { dry_run: true };
    const prepared = await prepareRequests(tool, named, { ...call, options }, { ...stage, approvedSeal: undefined });
    const { refusal, notes = [] } = isRefusal(prepared) ? { refusal: prepared } : await prepared.commit(turn);
    return { refusal, notes: refusal ? [] : ['It works.', ...notes] };
  });
  const addresses = (await summarize(tool, false)).does;
  const warning = reads ? undefined : 'Only what reads is sent. Nothing is written.';
  return {
    ...trial,
    shown: { ...trial.shown, addresses, warning },
    alwaysAsks: !isEnabled(stage.scope.siteId, named.hash),
  };
}
