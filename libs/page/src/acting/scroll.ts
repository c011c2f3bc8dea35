import type { Direction } from '@sitebridge/protocol';

/** A little of the last screenful stays in view, so that nothing falls between two. */
const STRIDE = 0.85;

export function parentOf(element: Element): Element | null {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;
}

function scrolls(element: Element, sideways: boolean): boolean {
  const room = sideways ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
  if (room < 2) return false;
  return (
    element === document.scrollingElement ||
    /auto|scroll/.test(getComputedStyle(element)[sideways ? 'overflowX' : 'overflowY'])
  );
}

/** Applications often fix the page to the window and scroll a box inside it. */
function mainScroller(page: Element, sideways: boolean): Element {
  if (scrolls(page, sideways)) return page;
  const size = (element: Element): number => element.clientWidth * element.clientHeight;
  const boxes = [...document.querySelectorAll('*')].filter((element) => scrolls(element, sideways));
  return boxes.sort((a, b) => size(b) - size(a))[0] ?? page;
}

/** Scrolls the box around `near`, or the page, and says where that left it. */
export function scroll(near: Element | undefined, direction: Direction): string {
  const sideways = direction === 'left' || direction === 'right';
  let around: Element | null = near ?? null;
  while (around && !scrolls(around, sideways)) around = parentOf(around);
  const box = around ?? mainScroller(document.scrollingElement ?? document.documentElement, sideways);

  const offset = (): number => Math.abs(sideways ? box.scrollLeft : box.scrollTop);
  const [view, whole] = sideways ? [box.clientWidth, box.scrollWidth] : [box.clientHeight, box.scrollHeight];
  const distance = direction === 'top' || direction === 'bottom' ? whole : view * STRIDE;
  const forward = direction === 'down' || direction === 'right' || direction === 'bottom';
  const before = offset();
  box.scrollBy({ [sideways ? 'left' : 'top']: forward ? distance : -distance, behavior: 'instant' });

  if (whole - view < 2) return 'There is nothing to scroll that way.';
  const percent = Math.round((100 * offset()) / (whole - view));
  const place = offset() < 1 ? 'the start' : whole - view - offset() < 2 ? 'the end' : `${percent}%`;
  return offset() === before ? `Already at ${place}.` : `Scrolled to ${place}.`;
}
