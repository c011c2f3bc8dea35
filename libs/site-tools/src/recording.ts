// Turns a recording into ordinary steps. An argument is only ever a value: it cannot choose a role, a key or an origin.
import { isRefusal, Plan, refuse, type RecordedStep, type Refusal, type SiteTool } from '@sitebridge/protocol';
import { isRequestStep } from './effect';
import { fillAddress, textOf, type Args } from './template';

const HOLE = /\{\{|\{([^{}]*)\}/g;
const ROLE_AND_NAME = /^(?:[a-z]+|(?:[a-z]+ )?"(?:[^"\\{]|\\[^{]|\{)*")$/;
/** The origin, and the slash after it, come before any hole. */
const FIXED_ORIGIN = /^(?:https?:\/\/[^/\\{}?#\s]+\/|\/(?![/\\\s]))/;
const SETS_A_FIELD: readonly RecordedStep['do'][] = ['fill', 'type', 'select', 'check'];
const TAKES_ARGUMENTS: readonly RecordedStep['do'][] = [...SETS_A_FIELD, 'goto', 'wait', 'wait_gone'];

function holesIn(template = ''): string[] {
  return [...template.matchAll(HOLE)].flatMap(([, name]) => name ?? []);
}

function fillText(template: string, valueOf: (name: string, offset: number) => string): string {
  return template.replace(HOLE, (_hole, name: string | undefined, offset: number) =>
    name === undefined ? '{' : valueOf(name, offset),
  );
}

function fillGoto(template: string, args: Args): string | Refusal {
  const refusals: Refusal[] = [];
  const address = fillText(template, (name, offset) => {
    const inQuery = /\?[^#]*$/.test(template.slice(0, offset));
    const part = inQuery ? encodeURIComponent(textOf(args[name]).toWellFormed()) : fillAddress(`{${name}}`, args);
    return isRefusal(part) ? (refusals.push(part), '') : part;
  });
  return refusals[0] ?? address;
}

function faultOf({ do: kind, target, within, value = '' }: RecordedStep, { params }: SiteTool): string | undefined {
  const unknown = [target, within, value].flatMap(holesIn).find((hole) => !params.some(({ name }) => name === hole));
  if (unknown !== undefined) return `uses ${JSON.stringify(unknown)}, which is not one of its parameters`;
  if (target === undefined ? within !== undefined : !ROLE_AND_NAME.test(target))
    return 'has a target that is not a role and a name';
  if (!holesIn(value).length) return undefined;
  if (!TAKES_ARGUMENTS.includes(kind)) return 'lets an argument choose what it does';
  return kind === 'goto' && !FIXED_ORIGIN.test(value) ? 'lets an argument choose its origin' : undefined;
}

/** Undefined for a step that sets a field for which no value was given. */
function fillStep({ do: kind, target, within, value }: RecordedStep, args: Args): object | Refusal | undefined {
  const given = (name: string): unknown[] => (Object.hasOwn(args, name) ? [args[name] ?? []].flat() : []);
  const text = (name: string): string => given(name).map(textOf).join('\n');
  const phrase = (name: string): string => text(name).replace(/\s+/g, ' ').trim();
  const absent = holesIn(value).find((name) => !Object.hasOwn(args, name) || args[name] === null);
  if (absent !== undefined && value === `{${absent}}` && SETS_A_FIELD.includes(kind)) return undefined;
  const lacking = absent ?? [target, within].flatMap(holesIn).find((name) => !phrase(name));
  if (lacking !== undefined) return refuse('invalid_input', `${lacking} is empty. Give it a value.`);

  const named = target && fillText(target, (name) => JSON.stringify(phrase(name)).slice(1, -1));
  const filled = value === undefined ? value : kind === 'goto' ? fillGoto(value, args) : fillText(value, text);
  if (isRefusal(filled)) return filled;
  return {
    do: kind,
    ...(named && { target: within ? `${named} in ${JSON.stringify(fillText(within, phrase))}` : named }),
    ...(filled !== undefined && { value: filled }),
  };
}

/** `args` have been through `parseCall`. */
export function stepsOfRecording(tool: SiteTool, args: Args): Plan | Refusal {
  const steps: object[] = [];
  for (const [index, step] of tool.steps.entries()) {
    const fault = isRequestStep(step) ? 'is not a recorded one' : faultOf(step, tool);
    if (fault)
      return refuse('invalid_input', `Step ${index + 1} of ${tool.name} ${fault}. Correct it in the dashboard.`);
    const filled = fillStep(step as RecordedStep, args);
    if (isRefusal(filled)) return filled;
    if (filled) steps.push(filled);
  }
  const { data, error } = Plan.safeParse(steps);
  const [{ path: [index = 0, part = 'kind'] = [], message = '' } = {}] = error?.issues ?? [];
  return (
    data ??
    refuse(
      'invalid_input',
      steps.length
        ? `The ${String(part)} of step ${Number(index) + 1} does not fit: ${message}. Check the arguments.`
        : 'With these arguments the tool has nothing to do. Give at least one.',
    )
  );
}
