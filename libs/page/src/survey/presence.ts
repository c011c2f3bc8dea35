import { isPainted, isSeen, rectOf } from './legibility';
import { overlaps, viewport, type Look } from './look';
import type { Part, Run, Survey } from './parts';

/** Styled ones are commonly transparent, with a picture drawn in their place. */
const STYLED_INPUTS = 'input:is([type=checkbox],[type=radio],[type=file]),select';

/** Whether a person can see the element's own box. */
export function isShown(look: Look): boolean {
  const { element, parent, style } = look;
  const painted =
    isPainted(look) ||
    (element.matches(STYLED_INPUTS) && !!parent && isPainted(parent) && style.visibility === 'visible');
  if (!painted || (look.reach.top === Infinity && look.display !== 'inline')) return false;
  // Its text is about to be measured anyway.
  const first = element.firstChild;
  if (first?.nodeType === Node.TEXT_NODE && look.display === 'inline' && isSeen(first as Text, look)) return true;
  if (overlaps(element.getBoundingClientRect(), look.outerReach)) return true;
  // A link around floated or placed content has no size of its own.
  const content = new Range();
  content.selectNodeContents(element);
  return (
    overlaps(content.getBoundingClientRect(), look.reach) ||
    [...element.children].some((child) => overlaps(child.getBoundingClientRect(), look.reach))
  );
}

/** A row's own button that is only transparent. A closed dialog is transparent too, but takes no pointer or is fixed. */
function showsOnHover(look: Look): boolean {
  const { element, parent, style } = look;
  const near = [parent, parent?.parent].some((outer) => outer && isPainted(outer) && outer.element !== document.body);
  const live =
    style.visibility === 'visible' &&
    style.pointerEvents !== 'none' &&
    !isPainted(look) &&
    parent?.style.position !== 'fixed';
  return near && live && overlaps(element.getBoundingClientRect(), look.outerReach);
}

export type Presence = 'shown' | 'on hover' | 'absent';

export function presenceOf(look: Look, role: string): Presence {
  if (isShown(look)) return 'shown';
  return (role === 'button' || role === 'link') && showsOnHover(look) ? 'on hover' : 'absent';
}

/** Bars that stay in view say nothing about how far the person has scrolled. */
function isPinned(look: Look | undefined): boolean {
  return look !== undefined && (/fixed|sticky/.test(look.style.position) || isPinned(look.parent));
}

/** The place of the first part whose text is inside the viewport. */
export function firstInView({ parts, scopes }: Survey): number {
  const view = viewport();
  let next = 0;
  for (let index = 0; index < parts.length; index++) {
    const scope = scopes[next];
    if (scope && scope.start <= index) {
      const { bottom, height } = scope.element.getBoundingClientRect();
      const isAbove = bottom < 0 && height > 0 && scope.element.scrollHeight <= height + 1;
      next += 1 + (isAbove ? scope.inner : 0);
      index = (isAbove ? Math.max(index, scope.end) : index) - 1;
      continue;
    }
    const { sourceNodes, look } = parts[index] as Partial<Run>;
    if (sourceNodes?.some((node) => overlaps(rectOf(node), view)) && !isPinned(look)) return index;
  }
  return 0;
}

/** A list that draws only the rows in view has far more room to scroll than text to fill it. Its parts are the last ones. */
export function drawsOnlyPart(box: Element, parts: readonly Part[], start: number): boolean {
  const { scrollHeight, clientHeight } = box;
  if (scrollHeight < 3 * clientHeight) return false;
  const texts = parts.slice(start).flatMap((part) => ('sourceNodes' in part ? part.sourceNodes : []));
  if (texts.length < 3) return false;
  let [top, bottom] = [Infinity, -Infinity];
  // The last comes first, so that a box that is full shows it at once.
  for (const text of [...texts.slice(-1), ...texts]) {
    const rect = rectOf(text);
    [top, bottom] = [Math.min(top, rect.top), Math.max(bottom, rect.bottom)];
    if (bottom - top >= scrollHeight / 2) return false;
  }
  return bottom - top > clientHeight / 2;
}
