// What a card can say of a plan's later steps, before the earlier ones have run.
import { parseNamed, parseNumbers, parseRef } from '@sitebridge/page';
import { highest, isOrdinaryLink, parseKeystroke } from '@sitebridge/policy';
import { isDevtoolsStep, isRefusal, refuse, type Effect, type Refusal, type StepOf } from '@sitebridge/protocol';
import { Interruption } from '../interruption';
import { dialogVerb } from './dialog';
import { HISTORY_VERBS } from './goto';
import { prepare, scrollVerb, type TabStep } from './prepare';
import type { Foreseen, Foresight, Stage } from './prepared';
import { effectOf, verbOf, type Targeted } from './targeted';

/** Reasons that the earlier steps may yet remove. */
const PASSING = ['target_not_found', 'ambiguous_target', 'dialog_open', 'origin_not_allowed', 'navigation_failed'];
const ALONE = new Set(['status', 'handover', 'tabs', 'extract', 'screenshot', 'read_selection', 'site_tool', 'probe']);
const USUAL_ROLES: Partial<Record<Targeted['do'], string>> = {
  check: 'checkbox',
  select: 'combobox',
  press: 'textbox',
};
const NEW_VALUE = new Set(['fill', 'type', 'replace', 'select', 'upload']);

/** From its role and name alone. The plan stops if the real thing turns out to be riskier. */
function unseenTarget(step: Targeted, { scope }: Stage, { edited }: Foresight): Foreseen | Refusal {
  const target = 'target' in step ? step.target : undefined;
  const byCoordinates = parseNumbers(target ?? '') !== undefined;
  const named = target === undefined || byCoordinates ? { role: undefined, name: undefined } : parseNamed(target);
  const stroke = step.do === 'press' ? parseKeystroke(step.value) : undefined;
  if (isRefusal(named) || isRefusal(stroke)) return [named, stroke].find(isRefusal) as Refusal;
  const { role = USUAL_ROLES[step.do] ?? 'button', name: text = '' } = named;
  const link =
    role === 'link' ? { href: scope.startUrl.replace(/(?<=\/\/[^/]*\/).*/, ''), text, scripted: false } : undefined;
  const guess = effectOf(
    step,
    { facts: { role, text, link, opens: false, surroundings: '' }, direct: false, byCoordinates },
    scope.origins,
  );
  const leaves = step.do === 'click' && link !== undefined && isOrdinaryLink(link, scope.origins);
  const value = NEW_VALUE.has(step.do) && 'value' in step ? step.value : undefined;
  return {
    effect: leaves && edited ? 'commit' : guess,
    shown: {
      verb: verbOf(step),
      target: target ?? (step.do === 'press' ? 'whatever has the focus' : undefined),
      unseen: true,
      from: step.do === 'replace' ? step.find : undefined,
      to: value,
      destination: step.do === 'drag' ? step.value : undefined,
      picksFile: step.do === 'upload' && value === undefined ? { accept: '' } : undefined,
    },
    seal: '',
    leaves,
  };
}

function unseen(verb: string, effect: Effect, more: Partial<Foreseen['shown']> = {}): Foreseen {
  return { effect, shown: { verb, unseen: true, ...more }, seal: '' };
}

function isHistoryMove(step: TabStep): step is StepOf<'goto'> {
  return step.do === 'goto' && HISTORY_VERBS.has(step.value.toLowerCase());
}

async function foreseeStep(step: TabStep, stage: Stage, ahead: Foresight, left: boolean): Promise<Foreseen | Refusal> {
  const target = 'target' in step ? step.target : undefined;
  const isRef = parseRef(target ?? '') !== undefined;
  if (isRef && left)
    return refuse(
      'stale_target',
      `${target} is of this page, which an earlier step leaves. Name the target by role and name.`,
    );
  switch (step.do) {
    case 'read':
      return { effect: 'read', shown: { verb: 'Read the page' }, seal: '' };
    case 'wait':
    case 'wait_gone':
    case 'wait_url':
      return prepare(step, stage);
    case 'scroll':
      return { effect: 'move', shown: { verb: scrollVerb(step), target }, seal: '' };
    case 'dialog':
      return unseen(dialogVerb(step), step.value === 'accept' ? 'commit' : 'edit', { to: step.text });
    case 'goto':
      if (!isHistoryMove(step)) return prepare(step, { ...stage, ahead });
      return {
        ...unseen(HISTORY_VERBS.get(step.value.toLowerCase()) ?? '', ahead.edited || ahead.changed ? 'commit' : 'move'),
        leaves: true,
      };
    case 'download':
      if (target === undefined || isRef) return prepare(step, { ...stage, ahead });
      return unseen('Download from', 'commit', { target });
    default:
      return foreseeTargeted(step as Targeted, stage, ahead, left);
  }
}

async function foreseeTargeted(
  step: Targeted,
  stage: Stage,
  ahead: Foresight,
  left: boolean,
): Promise<Foreseen | Refusal> {
  const target = 'target' in step ? step.target : undefined;
  const isRef = parseRef(target ?? '') !== undefined;
  if (!isRef && (ahead.changed || left || target === undefined || parseNumbers(target)))
    return unseenTarget(step, stage, ahead);
  const prepared = await prepare(step, { ...stage, ahead }).catch((error: unknown) => {
    if (error instanceof Interruption) return error.refusal;
    throw error;
  });
  return isRefusal(prepared) && !isRef && PASSING.includes(prepared.code) ? unseenTarget(step, stage, ahead) : prepared;
}

/** A form that a step sends is shown with the values that the steps before it will have put there. */
function withEarlierValues(step: Foreseen, earlier: readonly Foreseen[]): Foreseen {
  const fields = step.shown.fields?.map((field) => {
    const edit = earlier.findLast(
      ({ ref, frame, shown }) => ref === field.ref && frame === step.frame && shown.to !== undefined,
    );
    const whole = edit?.pinned?.do !== 'replace' && edit?.pinned?.do !== 'type';
    return edit
      ? { ...field, value: whole ? (edit.shown.to ?? '') : `${field.value}\n(before the edit above)`, changed: true }
      : field;
  });
  return {
    ...step,
    shown: { ...step.shown, fields: fields?.toSorted((a, b) => Number(b.changed) - Number(a.changed)) },
  };
}

/** Adds the later steps to a plan whose first is prepared. */
export async function foresee(first: Foreseen, steps: readonly TabStep[], stage: Stage): Promise<Foreseen[] | Refusal> {
  const misplaced =
    steps.length > 1 &&
    steps.find(
      (step, index) => ALONE.has(step.do) || isDevtoolsStep(step) || (step.do === 'read' && index < steps.length - 1),
    );
  if (misplaced)
    return refuse(
      'invalid_input',
      misplaced.do === 'read' ? 'A read can only be the last step.' : `A ${misplaced.do} step must be the only one.`,
    );
  const plan = [first];
  for (const step of steps.slice(1)) {
    const lastLeaving = plan.findLastIndex(({ leaves }) => leaves);
    const ahead = {
      edited: plan.slice(lastLeaving + 1).some(({ effect }) => highest([effect, 'edit']) === effect),
      changed: plan.some(({ effect }) => effect === 'commit' || effect === 'risky'),
    };
    const next = await foreseeStep(step, stage, ahead, lastLeaving >= 0);
    if (isRefusal(next)) return refuse(next.code, `Step ${plan.length + 1}: ${next.message} No step was run.`);
    plan.push(withEarlierValues(next, plan));
  }
  return plan;
}
