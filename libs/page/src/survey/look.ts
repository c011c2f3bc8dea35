export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** How an element is drawn, with what it takes over from its ancestors. */
export interface Look {
  readonly element: Element;
  readonly style: CSSStyleDeclaration;
  readonly parent: Look | undefined;
  readonly display: string;
  readonly opacity: number;
  /** The area that a person can see or scroll to: for the element's own box, and for its content. */
  readonly outerReach: Box;
  readonly reach: Box;
  /** The reach of absolutely placed content, which escapes the clipping of boxes that are not positioned. */
  readonly absoluteReach: Box;
  readonly isPrivate: boolean;
  /** It clips its content, or is placed apart from its parent's. */
  readonly isBox: boolean;
  /** Filled in on first use, since most elements never need them. */
  cursor: string | undefined;
  background: string | undefined;
  painted: boolean | undefined;
  legible: boolean | undefined;
  keepsSpace: boolean | undefined;
  /** The last text in it that was found to be seen. */
  seenText: Text | undefined;
  /** The walk has noted that a person sees it. */
  seen: boolean;
}

/** How the element of an earlier look is drawn now. */
export type Relook = (look: Look) => Look | undefined;

const NOWHERE: Box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
/** Boxes this small are how pages hide text from the eye while leaving it to screen readers. */
const SPECK = 2;
const EMPTY_CLIP = /^rect\((?:[01]px,? ?){4}\)$|^inset\((?:[5-9]\d|100)%\)$|^circle\(0(?:px|%)?[ )]/;

export function overlaps(a: Box, b: Box): boolean {
  return (
    Math.min(a.right, b.right) - Math.max(a.left, b.left) >= SPECK / 2 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SPECK
  );
}

export function viewport(): Box {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

function span(overflow: string, own: [number, number], outer: [number, number], content: number): [number, number] {
  if (overflow === 'visible') return outer;
  if (overflow === 'hidden' || overflow === 'clip') return [Math.max(own[0], outer[0]), Math.min(own[1], outer[1])];
  // Reversed and right-to-left boxes scroll the other way, so both sides are open.
  const hidden = Math.max(0, content - (own[1] - own[0]));
  return [own[0] - hidden, own[1] + hidden];
}

function contentReach(element: Element, style: CSSStyleDeclaration, position: string, outer: Box): Box {
  const { clipPath } = style;
  const clipped =
    (clipPath !== 'none' && EMPTY_CLIP.test(clipPath)) || (position === 'absolute' && EMPTY_CLIP.test(style.clip));
  const { contentVisibility } = style;
  if (clipped || contentVisibility === 'hidden') return NOWHERE;
  // Until it is scrolled to, such a box adds nothing to the page's height.
  if (contentVisibility === 'auto') return { ...outer, bottom: Infinity };
  // The body's overflow belongs to the viewport, and is hidden on many pages while a dialog is open.
  const { overflowX, overflowY } = style;
  if ((overflowX === 'visible' && overflowY === 'visible') || element === document.body) return outer;
  const box = element.getBoundingClientRect();
  if (overflowX !== 'visible' && overflowY !== 'visible' && !overlaps(box, outer)) return NOWHERE;
  const [left, right] = span(overflowX, [box.left, box.right], [outer.left, outer.right], element.scrollWidth);
  const [top, bottom] = span(overflowY, [box.top, box.bottom], [outer.top, outer.bottom], element.scrollHeight);
  return { left, top, right, bottom };
}

/** Undefined for an element that is not drawn at all. */
export function lookAt(element: Element, parent: Look): Look | undefined {
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none') return undefined;
  const { position } = style;
  const outerReach = position === 'fixed' ? viewport() : position === 'absolute' ? parent.absoluteReach : parent.reach;
  const hasBox = display !== 'inline' && display !== 'contents';
  const reach = hasBox ? contentReach(element, style, position, outerReach) : outerReach;
  const { opacity } = style;
  return {
    element,
    style,
    parent,
    display,
    opacity: opacity === '1' ? parent.opacity : parent.opacity * Number(opacity),
    outerReach,
    reach,
    absoluteReach: position === 'static' ? parent.absoluteReach : reach,
    isPrivate: parent.isPrivate || element.hasAttribute('data-private'),
    isBox: reach !== outerReach || position === 'absolute' || position === 'fixed',
    cursor: undefined,
    background: undefined,
    painted: undefined,
    legible: undefined,
    keepsSpace: undefined,
    seenText: undefined,
    seen: false,
  };
}

export function rootLook(): Look {
  const element = document.documentElement;
  const style = getComputedStyle(element);
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? element;
  const rightToLeft = getComputedStyle(document.body ?? element).direction === 'rtl';
  const left = (rightToLeft ? element.clientWidth - scrollWidth : 0) - scrollX;
  const bodyScroll = document.body && document.body !== document.scrollingElement ? document.body.scrollHeight : 0;
  // When the body scrolls in place of the viewport, its content lies beyond the root's own height.
  const top = -scrollY - (bodyScroll > scrollHeight ? bodyScroll : 0);
  const reach = {
    left,
    top,
    right: left + scrollWidth,
    bottom: Math.max(scrollHeight, bodyScroll, innerHeight) - scrollY,
  };
  const isPrivate = element.hasAttribute('data-private');
  return {
    element,
    style,
    parent: undefined,
    display: 'block',
    opacity: 1,
    outerReach: reach,
    reach,
    absoluteReach: reach,
    isPrivate,
    isBox: false,
    cursor: undefined,
    background: undefined,
    painted: undefined,
    legible: undefined,
    keepsSpace: undefined,
    seenText: undefined,
    seen: false,
  };
}

/** Good for one moment, in which it looks at each element once. */
export function relooking(): Relook {
  const looks = new Map<Element, Look | undefined>();
  const relook: Relook = ({ element, parent }) => {
    if (!looks.has(element)) {
      const outer = parent && relook(parent);
      looks.set(element, parent ? outer && lookAt(element, outer) : rootLook());
    }
    return looks.get(element);
  };
  return relook;
}
