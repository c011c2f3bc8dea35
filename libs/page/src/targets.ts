import { clip, wholeWords } from '@sitebridge/policy';
import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import { describe } from './reading/outline';
import { areaNames, extent, holds, rowOf, sectionNames, sectionOf, sectionsOf } from './recording/places';
import { newControl, type Control, type Scope, type Survey } from './survey/parts';
import { canonicalRole } from './survey/roles';

const CANDIDATES_LISTED = 8;
/** Lists of candidates cut a long name short. */
const NAME_COMPARED = 40;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const IN_CONTEXT = new RegExp(String.raw`^([a-z]+|(?:[a-z]+\s*)?${QUOTED}|\[.*\]) in (${QUOTED})$`, 'is');

interface Named {
  readonly role: string | undefined;
  readonly name: string | undefined;
  /** Whole words of its row, or the name of a heading or dialog that it stands under. */
  readonly within?: string;
}

/** Case, spacing and the colon or star after a label make no difference. */
export function normal(name: string): string {
  return name
    .replace(/\\(?=e\d|[[\]"])/g, '')
    .replace(/\s+/g, ' ')
    .replace(/[\s:*]+$/, '')
    .trim()
    .toLowerCase();
}

/** The number of a ref, alone or still attached to its control as the outline printed it. */
export function parseRef(target: string): number | undefined {
  const digits = /^(?:ref=|@|.*["\]] )?e(\d+)$/.exec(target)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function unescaped(quoted: string): string {
  return normal(quoted.replace(/\\(["\\])/g, '$1'));
}

export function parseNamed(target: string): Named | Refusal {
  const [, control, context] = IN_CONTEXT.exec(target) ?? [];
  if (control && context) {
    const named = parseNamed(control);
    return isRefusal(named) ? named : { ...named, within: unescaped(context.slice(1, -1)) };
  }
  const link = /^\[(.*)\]$/s.exec(target);
  if (link) return { role: 'link', name: normal(link[1] ?? '') };
  const [whole, role, name] = /^([a-z]+)?\s*(?:["“'](.*)["”'])?$/is.exec(target) ?? [];
  if (whole)
    return { role: role && canonicalRole(role.toLowerCase()), name: name === undefined ? name : unescaped(name) };
  return refuse(
    'invalid_input',
    `${JSON.stringify(target)} is not a target. Give a ref (e12), or a role and name (button "Save").`,
  );
}

function list(controls: readonly Control[]): string {
  return controls
    .slice(0, CANDIDATES_LISTED)
    .map(
      (control) =>
        `${clip(describe(control), 80)}${control.ref ? ` e${control.ref}` : ''}${control.context && ` in ${JSON.stringify(clip(control.context, 60))}`}`,
    )
    .join(', ');
}

/** `120,340`, or `120,340,200,50` for a region: CSS pixels of the viewport, as in a screenshot. */
export function parseNumbers(target: string): number[] | undefined {
  return /^\d+(?:\.\d+)?(?:\s*,\s*\d+(?:\.\d+)?)+$/.test(target) ? target.split(',').map(Number) : undefined;
}

/** A stand-in for something that is not a control, such as a label in a diagram or a spot on a canvas. */
export function standIn({ scopes, parts }: Survey, element: Element, role: string, name: string): Control {
  const root = { element, parent: undefined, role: undefined, start: 0, end: parts.length };
  const scope = scopes.findLast((candidate) => candidate.element.contains(element)) ?? root;
  return { ...newControl(element, role, false, scope, scope.start), name };
}

/** Each visible piece of text that reads as `name`. Text that is all of a control's name stands for that control. */
export function textsNamed(survey: Survey, name: string): Control[] {
  return survey.parts.flatMap((part) => {
    if (!('nodes' in part) || part.redacted) return [];
    if (part.kind === 'control' && part.nodes.length && normal(part.name) === normal(name)) return part;
    const whole = part.kind === 'run' && normal(part.text) === normal(name);
    const nodes = whole ? part.nodes.slice(0, 1) : part.nodes.filter(({ data }) => normal(data) === normal(name));
    // Pressing a piece of a link or a button presses that link or button, and must be judged as such.
    if (part.kind === 'control' && part.role !== 'clickable') return nodes.length ? part : [];
    return nodes.flatMap(({ parentElement, data }) =>
      parentElement ? standIn(survey, parentElement, 'text', whole ? part.text : data.trim()) : [],
    );
  });
}

function holdsName(target: string, { name }: Control): boolean {
  const plain = (text: string): string => normal(text.replaceAll('\\', ''));
  return name !== '' && plain(target).includes(plain(name).slice(0, NAME_COMPARED));
}

export function controlsNamed(survey: Survey, { role, name }: Named): Control[] {
  return role === 'text' && name
    ? textsNamed(survey, name)
    : survey.controls.filter(
        (control) => (!role || control.role === role) && (name === undefined || normal(control.name) === name),
      );
}

/** Says of each twin, by its position, whether it has a context. */
export function standsIn(
  survey: Survey,
  twins: readonly Control[],
  within: string,
): (twin: Control, position: number) => boolean {
  const words = wholeWords(within);
  const sections = survey.areas
    .filter((area) => sectionNames(survey, area).map(normal).includes(within))
    .map((area) => sectionOf(survey, area));
  return (twin, position) =>
    within !== '' &&
    (sections.some((section) => holds(section, twin)) ||
      normal(rowOf(survey, twins, position).texts.join(' ')).search(words) >= 0);
}

/** The likeliest explanation first. */
function whatMoved(survey: Survey, { role, name, within }: Named, twins: readonly Control[]): string {
  const { controls } = survey;
  if (twins.length) {
    const placed = twins.slice(0, CANDIDATES_LISTED).map((twin, position) => ({
      ...twin,
      context: rowOf(survey, twins, position).texts.join(' ') || (sectionsOf(survey, twin)[0] ?? ''),
    }));
    return `That name is only in other contexts (${twins.length}): ${list(placed)}.`;
  }
  const inContext = (found: readonly Control[]): readonly Control[] => {
    const inside = within === undefined ? [] : found.filter(standsIn(survey, found, within));
    return inside.length ? inside : found;
  };
  const near = name ? controls.filter((control) => normal(control.name).includes(name)) : [];
  if (near.length) {
    const recast = near.filter((control) => normal(control.name) === name);
    return within !== undefined && recast.length
      ? `That name now has another role: ${list(inContext(recast))}.`
      : `Close to it: ${list(inContext(near))}.`;
  }
  const others =
    within === undefined
      ? []
      : controls.filter((control) => control.role === role && normal(control.context).search(wholeWords(within)) >= 0);
  return others.length ? `That context now has: ${list(others)}.` : 'Read the page again.';
}

export function findControl(survey: Survey, target: string): Control | Refusal {
  const { controls } = survey;
  const ref = parseRef(target);
  if (ref !== undefined) {
    const control = controls.find((candidate) => candidate.ref === ref);
    if (!control)
      return refuse('stale_target', `e${ref} is gone, hidden, or now stands for something else. Read the page again.`);
    return /["\]] /.test(target) && !holdsName(target, control)
      ? refuse('wrong_target', `e${ref} is ${describe(control)}, which is not the name given. Give one or the other.`)
      : control;
  }
  const wanted = parseNamed(target);
  if (isRefusal(wanted)) return wanted;
  const { within } = wanted;
  const twins = controlsNamed(survey, wanted);
  const matches = within === undefined ? twins : twins.filter(standsIn(survey, twins, within));
  const [match, rival] = matches;
  if (rival)
    return refuse(
      'ambiguous_target',
      `${matches.length} controls match ${target}. Give the ref of one: ${list(matches)}.`,
    );
  if (match) return match;
  return refuse('target_not_found', `Nothing visible matches ${target}. ${whatMoved(survey, wanted, twins)}`);
}

/** A control, or a part of the page such as `table "Orders"`, `heading "Billing"` or `dialog`. */
export function findPart(survey: Survey, target: string): Control | Scope | Refusal {
  const control = findControl(survey, target);
  const wanted = parseNamed(target);
  if (!isRefusal(control) || control.code !== 'target_not_found' || isRefusal(wanted)) return control;
  const { role, name, within } = wanted;
  if (within !== undefined) return control;
  const matches = survey.areas.filter(
    (area) => area.role === role && (name === undefined || areaNames(survey, area).map(normal).includes(name)),
  );
  const [match, rival] = matches;
  if (rival)
    return refuse(
      'ambiguous_target',
      `${matches.length} parts of the page match ${target}. Give its name or its heading, or use find.`,
    );
  return match ? extent(survey, match) : control;
}
