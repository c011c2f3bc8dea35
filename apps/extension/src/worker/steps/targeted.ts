// Steps that work on one thing in the page.
import { parseNumbers, type Gesture, type Inspection, type TargetStep } from '@sitebridge/page';
import { clickEffect, commitEffect, highest, inScope, keyEffect, keystroke, parseKeystroke } from '@sitebridge/policy';
import { byteLength, isRefusal, refuse, type Effect, type Refusal, type Step, type StepOf } from '@sitebridge/protocol';
import { documentWith, requirePage } from '../tab/current-page';
import { barInPlace, direct, engage, point, strike } from '../tab/input';
import type { Page } from '../tab/page';
import { until } from '../until';
import { outsideScope } from './address';
import { travel } from './goto';
import { perform, UNSENT_WARNING, type Outcome, type Prepared, type Stage, type Turn } from './prepared';
import { openInNewTab } from './tabs';

const OPTIONS_MS = 2_000;
const HIGHLIGHT_MS = 8_000;

export type Targeted = Exclude<TargetStep, { do: 'option' }>;

export function verbOf(step: Targeted): string {
  if (step.do === 'click') return { double: 'Double-click', right: 'Right-click', once: 'Click' }[step.value ?? 'once'];
  if (step.do === 'press') return `Press ${step.value} in`;
  if (step.do === 'check') return step.value === 'false' ? 'Uncheck' : 'Check';
  return {
    ...{
      fill: 'Fill',
      type: 'Type into',
      replace: 'Replace a phrase in',
      select: 'Choose in',
      upload: 'Upload to',
    },
    ...{
      hover: 'Hover over',
      drag: 'Drag',
      dismiss: 'Dismiss a banner with',
      highlight: 'Highlight',
      scroll_into_view: 'Scroll to',
    },
  }[step.do];
}

export function effectOf(
  step: Targeted,
  { facts, direct: isDirect, byCoordinates }: Pick<Inspection, 'facts' | 'direct' | 'byCoordinates'>,
  origins: readonly string[],
): Effect {
  const asCommit = commitEffect(facts.text, facts.surroundings);
  switch (step.do) {
    case 'highlight':
      return 'read';
    case 'scroll_into_view':
      return 'move';
    case 'fill':
    case 'type':
    case 'replace':
    case 'hover':
      return 'edit';
    case 'dismiss':
      return facts.submitsTo === undefined &&
        (!facts.link || facts.link.scripted) &&
        commitEffect(facts.text) === 'commit'
        ? 'edit'
        : commitEffect(facts.text);
    case 'select':
      // An option made of ordinary elements is pressed, and may be a command.
      return isDirect || (facts.role === 'combobox' && commitEffect(step.value) === 'commit')
        ? 'edit'
        : commitEffect(facts.text, step.value);
    case 'press': {
      const stroke = parseKeystroke(step.value);
      return isRefusal(stroke) ? asCommit : keyEffect(stroke, facts);
    }
    case 'drag':
      return asCommit;
    case 'upload':
      return 'risky';
    case 'check':
    case 'click': {
      const effect = clickEffect(facts, origins);
      return byCoordinates || (step.do === 'click' && step.value) ? highest([effect, asCommit]) : effect;
    }
  }
}

interface Work {
  readonly step: Targeted;
  readonly frame: Page;
  readonly inspection: Inspection;
  readonly turn: Turn;
  readonly trusted: boolean;
}

/** Opens a dropdown made of ordinary elements, and presses the option once it is there. */
async function choose({
  step,
  frame,
  inspection,
  turn: { sending },
  trusted,
}: Work & { step: StepOf<'select'> }): Promise<Refusal | string | null> {
  const opened = inspection.expanded
    ? null
    : await point({ frame, step, seal: inspection.seal, kind: 'click', trusted, sending });
  if (isRefusal(opened)) return opened;
  const option = { do: 'option', value: step.value } as const;
  const found = await until(
    () => frame.call('inspect', option, false),
    (latest) => !isRefusal(latest) || latest.code !== 'target_not_found',
    OPTIONS_MS,
  );
  if (isRefusal(found)) return found;
  if (found.facts.submitsTo !== undefined)
    return refuse('wrong_target', 'The dropdown is open, and that option sends a form. Click it.');
  await until(
    () => frame.call('pulse'),
    ({ animating }) => !animating,
    OPTIONS_MS,
  );
  return point({ frame, step: option, seal: found.seal, kind: 'click', trusted, sending });
}

function input(work: Work): Promise<Refusal | string | null> {
  const { step, frame, inspection, turn, trusted } = work;
  const { seal } = inspection;
  const { sending, file } = turn;
  const attached = file ? `Attached ${JSON.stringify(file.name)}, ${byteLength(file)} bytes.` : null;
  if (inspection.direct)
    return direct(() => (sending(), frame.call('apply', step, seal, file))).then((refusal) => refusal ?? attached);
  if (step.do === 'select') return choose({ ...work, step });
  if (step.do === 'type')
    return strike(
      { frame, step, seal, trusted, sending },
      [...step.value].map((key) => keystroke(key)),
    );
  if (step.do === 'press') {
    const stroke = parseKeystroke(step.value);
    return isRefusal(stroke) ? Promise.resolve(stroke) : strike({ frame, step, seal, trusted, sending }, [stroke]);
  }
  const kind: Gesture['kind'] =
    step.do === 'hover' || step.do === 'drag' ? step.do : (step.do === 'click' && step.value) || 'click';
  return point({ frame, step, seal, kind, trusted, sending });
}

async function commit(
  stage: Stage,
  step: Targeted,
  frame: Page,
  inspection: Inspection,
  turn: Turn,
  expectsDownload: boolean,
): Promise<Outcome> {
  if (step.do === 'highlight') return (await frame.call('highlight', 'step', [inspection.seal], HIGHLIGHT_MS), {});
  if (inspection.satisfied) return { notes: [`${inspection.view.target} was ${inspection.view.to} already.`] };
  if (step.do === 'upload' && !turn.file)
    return {
      refusal: refuse('invalid_input', 'No file was picked, or Chrome stopped the extension meanwhile. Ask again.'),
    };
  const trusted = await engage(frame.top);
  if (step.do === 'scroll_into_view') await barInPlace(frame.top);
  return perform(stage, turn, () => input({ step, frame, inspection, turn, trusted }), { frame, expectsDownload });
}

export async function prepareTargeted(
  step: Targeted,
  stage: Stage,
  expectsDownload = false,
): Promise<Prepared | Refusal> {
  const { scope, ahead } = stage;
  const page = requirePage(stage.page);
  const target = 'target' in step ? step.target : undefined;
  const frame = step.do === 'dismiss' || parseNumbers(target ?? '') ? page : await documentWith(page, target);
  const inspection = await frame.call('inspect', step, ahead !== undefined);
  if (isRefusal(inspection)) return inspection;
  const { facts, view, seal, ref, accept, opensTab } = inspection;
  const leadsTo = facts.submitsTo ?? facts.link?.href;
  const isLocal = /^javascript:/.test(leadsTo ?? '') || (leadsTo?.startsWith('data:') && facts.link?.scripted);
  if (leadsTo && !isLocal && !inScope(leadsTo.replace(/^blob:/, ''), scope.origins))
    return outsideScope(leadsTo, scope);

  const effect = highest([effectOf(step, inspection, scope.origins), expectsDownload ? 'commit' : 'read']);
  const pinned = ref && target !== undefined ? ({ ...step, target: `e${ref}` } as Step) : undefined;
  const known = { page: frame === page ? inspection.page : (await page.call('whereabouts')).page, pinned, frame, ref };
  const follows = step.do === 'click' && effect === 'move' && leadsTo !== undefined;
  // That is a commit in any case, so the link is really clicked: the page's own router may well keep the input.
  const unsent = follows && !opensTab && (ahead?.edited || (await frame.call('whereabouts')).unsent);
  if (follows && !unsent) {
    return {
      ...known,
      effect,
      shown: { verb: opensTab ? 'Open in a new tab' : 'Follow', ...view },
      seal,
      leaves: true,
      commit: (turn) =>
        opensTab
          ? openInNewTab(stage, turn, leadsTo, true)
          : travel(stage, turn, { way: leadsTo, address: leadsTo, ordinary: true, frame }),
    };
  }
  const file =
    step.do === 'upload' && (step.value === undefined ? { picksFile: { accept: accept ?? '' } } : { to: step.value });
  return {
    ...known,
    effect: unsent ? 'commit' : effect,
    shown: { verb: verbOf(step), ...view, ...file, warning: unsent ? UNSENT_WARNING : undefined },
    seal,
    commit: (turn) => commit(stage, step, frame, inspection, turn, expectsDownload),
  };
}
