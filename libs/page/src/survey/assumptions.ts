// A style can change with no sign at the element: by a rule about another element, an animation or a new window size.
// So what a walk judged is noted in a form that is quick to check again.
import { isSeen } from './legibility';
import type { Look, Relook } from './look';
import type { Assumption, Control, Part, Run, Survey } from './parts';
import { isShown, presenceOf, type Presence } from './presence';
import { fieldOf } from './roles';

const PAINTED = { opacityProperty: true, visibilityProperty: true };

export function staysUndrawn(element: Element, style: CSSStyleDeclaration): Assumption {
  return { element, holds: () => style.display === 'none' };
}

/** Chrome's own answer is quick, and settles the matter when it is "no". */
function staysUnseen(look: Look, isStillSo: (look: Look) => boolean): Assumption {
  const { element } = look;
  const hasBox = look.display !== 'contents';
  return {
    element,
    holds(relook) {
      if (hasBox && !element.checkVisibility(PAINTED)) return true;
      const now = relook(look);
      return !now || isStillSo(now);
    },
  };
}

export function textStaysUnseen(node: Text, look: Look): Assumption {
  return staysUnseen(look, (now) => !isSeen(node, now));
}

export function boxStaysUnseen(look: Look): Assumption {
  return staysUnseen(look, (now) => !isShown(now));
}

/** For a control that is not plainly painted, which may yet be one that a person can use. */
export function presenceStays(look: Look, role: string, presence: Presence): Assumption {
  const { element, style } = look;
  return {
    element,
    holds(relook) {
      if (presence === 'absent' && style.visibility !== 'visible') return true;
      const now = relook(look);
      return (now ? presenceOf(now, role) : 'absent') === presence;
    },
  };
}

export function labelStays(label: HTMLLabelElement, field: Element | null): Assumption {
  return { element: label, holds: () => fieldOf(label) === field };
}

function isStillSeen(part: Run | Control, relook: Relook): boolean {
  // One that was removed has been noticed already.
  if (!(part.kind === 'run' ? part.sourceNodes[0] : part.element)?.isConnected) return true;
  const look = part.look && relook(part.look);
  if (!look) return false;
  return part.kind === 'run' ? isSeen(part.sourceNodes[0] as Text, look) : presenceOf(look, part.role) !== 'absent';
}

/** The first and last of the parts from `start` on that can be looked at again. */
export function endsOf(parts: readonly Part[], start: number): (Run | Control)[] {
  const hasLook = (index: number): boolean => (parts[index] as Partial<Run>).look !== undefined;
  let [first, last] = [start, parts.length - 1];
  while (first <= last && !hasLook(first)) first++;
  while (last > first && !hasLook(last)) last--;
  return (first > last ? [] : first === last ? [parts[first]] : [parts[first], parts[last]]) as (Run | Control)[];
}

/** A box that clips or is placed can fold up or slide away, which shows at the ends of its content. */
export function boxKeepsShowing(element: Element, ends: readonly (Run | Control)[]): Assumption {
  let checked: DOMRect | undefined;
  return {
    element,
    holds(relook, inDoubt) {
      const [before, now] = [checked, (checked = element.getBoundingClientRect())];
      const stayed =
        before?.x === now.x && before.y === now.y && before.width === now.width && before.height === now.height;
      return (stayed && !inDoubt) || ends.every((part) => isStillSeen(part, relook));
    },
  };
}

/** The elements about which a survey is no longer right. Unless `thorough`, its text is trusted if all else holds. */
export function disproved(survey: Survey, relook: Relook, thorough: boolean): Element[] {
  const wrong: Element[] = [];
  for (const { element, holds } of survey.absences) if (!holds(relook, false)) wrong.push(element);
  // Where something has come into view, such as the next slide, something else may have left it.
  const inDoubt = wrong.length > 0;
  const hasGone = ({ surface, look }: Control): boolean => !surface.checkVisibility(look?.seen ? PAINTED : undefined);
  if (!thorough && !inDoubt && !survey.controls.some((control) => hasGone(control) && control.surface.isConnected))
    return wrong;
  for (const { element, holds } of survey.presences) if (!holds(relook, inDoubt)) wrong.push(element);
  for (const { seen } of [survey.root, ...survey.scopes])
    for (const element of seen) if (!element.checkVisibility(PAINTED)) wrong.push(element);
  return wrong;
}
