import { isPainted } from './legibility';
import { overlaps, type Look } from './look';

/** Styled ones are commonly transparent, with a picture drawn in their place. */
const STYLED_INPUTS = 'input:is([type=checkbox],[type=radio],[type=file]),select';

/** Whether a person can see the element's own box. */
export function isShown(look: Look): boolean {
  const { element, parent, style } = look;
  const painted =
    isPainted(look) ||
    (element.matches(STYLED_INPUTS) && !!parent && isPainted(parent) && style.visibility === 'visible');
  if (!painted || (look.reach.top === Infinity && look.display !== 'inline')) return false;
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
export function showsOnHover(look: Look): boolean {
  const { element, parent, style } = look;
  const near = [parent, parent?.parent].some((outer) => outer && isPainted(outer) && outer.element !== document.body);
  const live =
    style.visibility === 'visible' &&
    style.pointerEvents !== 'none' &&
    !isPainted(look) &&
    parent?.style.position !== 'fixed';
  return near && live && overlaps(element.getBoundingClientRect(), look.outerReach);
}

/** Bars that stay in view say nothing about how far the person has scrolled. */
export function isPinned(look: Look | undefined): boolean {
  return look !== undefined && (/fixed|sticky/.test(look.style.position) || isPinned(look.parent));
}

/** A list that draws only the rows in view has far more room to scroll than text to fill it. */
export function drawsOnlyPart(box: Element, texts: readonly DOMRect[]): boolean {
  if (texts.length < 3 || box.scrollHeight < 3 * box.clientHeight) return false;
  const top = texts.reduce((least, text) => Math.min(least, text.top), Infinity);
  const bottom = texts.reduce((most, text) => Math.max(most, text.bottom), -Infinity);
  return bottom - top > box.clientHeight / 2 && bottom - top < box.scrollHeight / 2;
}
