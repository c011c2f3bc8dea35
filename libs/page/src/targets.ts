import { clip } from '@sitebridge/policy';
import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import { describe } from './reading/outline';
import { scopeText } from './survey/context';
import { declaredName } from './survey/names';
import { newControl, type Control, type Scope, type Survey } from './survey/parts';
import { canonicalRole, headingLevel } from './survey/roles';

const CANDIDATES_LISTED = 8;
/** Lists of candidates cut a long name short. */
const NAME_COMPARED = 40;

interface Named {
  readonly role: string | undefined;
  readonly name: string | undefined;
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

export function parseNamed(target: string): Named | Refusal {
  const link = /^\[(.*)\]$/s.exec(target);
  if (link) return { role: 'link', name: normal(link[1] ?? '') };
  const [whole, role, name] = /^([a-z]+)?\s*(?:["“'](.*)["”'])?$/is.exec(target) ?? [];
  if (whole) return { role: role && canonicalRole(role.toLowerCase()), name: name === undefined ? name : normal(name) };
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
  const { role, name } = wanted;
  const matches =
    role === 'text' && name
      ? textsNamed(survey, name)
      : controls.filter(
          (control) => (!role || control.role === role) && (name === undefined || normal(control.name) === name),
        );
  const [match, rival] = matches;
  if (rival)
    return refuse(
      'ambiguous_target',
      `${matches.length} controls match ${target}. Give the ref of one: ${list(matches)}.`,
    );
  if (match) return match;
  const near = name ? controls.filter((control) => normal(control.name).includes(name)) : [];
  return refuse(
    'target_not_found',
    `Nothing visible matches ${target}. ${near.length ? `Close to it: ${list(near)}.` : 'Read the page again.'}`,
  );
}

/** A heading stands for everything up to the next heading of its level. */
function extent({ areas, parts }: Survey, area: Scope): Scope {
  if (area.role !== 'heading') return area;
  const level = headingLevel(area.element);
  const next = areas.find(
    (other) => other.role === 'heading' && other.start > area.start && headingLevel(other.element) <= level,
  );
  return { ...area, end: next?.start ?? parts.length };
}

function areaNames({ parts }: Survey, area: Scope): string[] {
  const title = area.element.querySelector('caption,legend,h1,h2,h3,h4,h5,h6');
  const titleRun = title && parts.slice(area.start, area.start + 8).find((part) => part.kind === 'run' && part.text);
  const own =
    area.role === 'heading'
      ? scopeText(parts, area).replace(/ [¶#]$/, '')
      : titleRun?.kind === 'run'
        ? titleRun.text
        : '';
  return [own, area.element.closest('[data-private]') ? '' : declaredName(area.element)].filter(Boolean).map(normal);
}

/** A control, or a part of the page such as `table "Orders"`, `heading "Billing"` or `dialog`. */
export function findPart(survey: Survey, target: string): Control | Scope | Refusal {
  const control = findControl(survey, target);
  const wanted = parseNamed(target);
  if (!isRefusal(control) || control.code !== 'target_not_found' || isRefusal(wanted)) return control;
  const { role, name } = wanted;
  const matches = survey.areas.filter(
    (area) => area.role === role && (name === undefined || areaNames(survey, area).includes(name)),
  );
  const [match, rival] = matches;
  if (rival)
    return refuse(
      'ambiguous_target',
      `${matches.length} parts of the page match ${target}. Give its name or its heading, or use find.`,
    );
  return match ? extent(survey, match) : control;
}
