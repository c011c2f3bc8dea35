// Names a control so that it can be found again on another day, with as little of the page's data as that takes.
import { WITHHELD } from '@sitebridge/policy';
import { LIMITS, type RecordedStep } from '@sitebridge/protocol';
import { steady } from '../survey/context';
import { valueOf } from '../survey/fields';
import type { Control, Survey } from '../survey/parts';
import type { Secrets } from '../survey/secrets';
import { controlsNamed, normal, standsIn } from '../targets';
import { rowOf, sectionsOf } from './places';

const CONTEXT_CHARS = 120;
const CONTEXTS_TRIED = 12;

export interface Omission {
  readonly leftOut: 'secret' | 'file' | 'long' | 'unclear' | 'prompt';
  readonly target?: string;
}

/** A step's text is as it was seen: it has no holes yet, and its braces are not doubled. */
export type Sighting = RecordedStep | Omission;
export type Naming = Pick<RecordedStep, 'target' | 'within'> | Omission;

function isLasting(text: string): boolean {
  return (
    text.length <= CONTEXT_CHARS && /[\p{L}\p{N}]/u.test(text) && steady(text) === text && !text.includes(WITHHELD)
  );
}

export function nameControl(survey: Survey, control: Control): Naming {
  const { role, name, element } = control;
  const target = name ? `${role} ${JSON.stringify(name)}` : role;
  if (name.includes(WITHHELD)) return { leftOut: 'secret' };
  if (target.length > LIMITS.targetChars - 2 * CONTEXT_CHARS) return { leftOut: 'long' };
  const twins = controlsNamed(survey, { role, name: name ? normal(name) : undefined });
  const position = twins.findIndex((twin) => twin.element === element);
  if (position < 0) return { leftOut: 'unclear', target };
  const { texts, marked, leads } = rowOf(survey, twins, position);
  // A row may have no twin today, as after a search. It is still the record that the control acts on.
  const actsOnRow = marked && valueOf(element) === undefined && !(role === 'link' && leads);
  if (twins.length === 1 && !actsOnRow) return { target };

  // Words before bare numbers, which may only count the rows.
  const pieces = texts.toSorted((a, b) => Number(/\p{L}/u.test(b)) - Number(/\p{L}/u.test(a)));
  const pairs = texts.slice(1).map((text, index) => `${texts[index]} ${text}`);
  const sections = sectionsOf(survey, control);
  const within = (marked ? [pieces, pairs, sections] : [sections, pieces, pairs])
    .flatMap((contexts) => contexts.filter(isLasting).slice(0, CONTEXTS_TRIED))
    .find((context) => {
      const [only, rival] = twins.filter(standsIn(survey, twins, normal(context)));
      return only?.element === element && !rival;
    });
  return within !== undefined || twins.length === 1 ? { target, within } : { leftOut: 'unclear', target };
}

/** Puts a step together, unless its value may not leave the page. */
export function sighting(
  kind: RecordedStep['do'],
  naming: Naming,
  value: string | undefined,
  secrets: Secrets,
): Sighting {
  if ('leftOut' in naming) return naming;
  const { target } = naming;
  if (value && (kind === 'goto' ? secrets.url(value) : secrets.text(value)) !== value)
    return { leftOut: 'secret', target };
  return (value?.length ?? 0) > LIMITS.typedChars ? { leftOut: 'long', target } : { do: kind, ...naming, value };
}
