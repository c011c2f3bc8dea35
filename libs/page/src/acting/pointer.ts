import { overlaps, viewport } from '../survey/look';
import type { Control } from '../survey/parts';
import type { WalkOptions } from '../survey/walk';
import { mimic, type Gesture } from './gestures';
import { parentOf } from './scroll';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The centre first. The others find the free part of a control that is partly covered. */
const SPOTS = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
] as const;
const CLICK_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'contextmenu'] as const;

export function isWithin(element: Element | null, ancestor: Element): boolean {
  return element !== null && (element === ancestor || isWithin(parentOf(element), ancestor));
}

/** Finds where a control can be pressed, and sees to it that a press reaches nothing else. */
export class Pointer {
  /** What became of the last click that was aimed. */
  outcome: 'pending' | 'pressed' | 'arrived' | 'blocked' = 'pending';
  #aim: { readonly control: Control; readonly point: Point; readonly stillValid: () => boolean } | undefined;
  readonly shadowRootOf: WalkOptions['shadowRootOf'];

  constructor(shadowRootOf: WalkOptions['shadowRootOf']) {
    this.shadowRootOf = shadowRootOf;
    for (const type of CLICK_EVENTS) addEventListener(type, (event) => this.#guard(event), true);
  }

  /** A point that hits the control, scrolling if need be; or else the element that is in the way. */
  locate(control: Control, others: readonly Control[]): Point | Element {
    const here = this.#probe(control, others);
    if (!(here instanceof Element)) return here;
    control.surface.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    return this.#probe(control, others);
  }

  /** What covers a control that is in view, if scrolling would not free it. The page is left where it was. */
  coverOf(control: Control, others: readonly Control[]): Element | undefined {
    if (
      !overlaps(control.surface.getBoundingClientRect(), viewport()) ||
      !(this.#probe(control, others) instanceof Element)
    )
      return undefined;
    const places: [Element, ScrollToOptions][] = [];
    for (let box = parentOf(control.surface); box; box = parentOf(box))
      places.push([box, { left: box.scrollLeft, top: box.scrollTop, behavior: 'instant' }]);
    const found = this.locate(control, others);
    for (const [box, place] of places) box.scrollTo(place);
    return found instanceof Element ? found : undefined;
  }

  /** The page can change between aiming and pressing, so the press is checked again as it arrives. */
  aim(control: Control, point: Point, stillValid: () => boolean): void {
    this.#aim = { control, point, stillValid };
    this.outcome = 'pending';
  }

  release(): void {
    this.#aim = undefined;
  }

  /** Where to let go: on the control still, if the press has moved it. */
  follow(): Point {
    if (!this.#aim) return { x: 0, y: 0 };
    const { control, point } = this.#aim;
    const hit = this.hit(point);
    const now = this.outcome !== 'pressed' || (hit && this.#belongs(hit, control)) ? point : this.#probe(control, []);
    return now instanceof Element ? point : now;
  }

  /** Makes the gesture, or the rest of it, by script, at the point that was aimed at. */
  mimic(gesture: Gesture): void {
    if (!this.#aim) return;
    const { control, point, stillValid } = this.#aim;
    this.release();
    const hit = this.hit(point);
    const pressed = this.outcome === 'pressed';
    if (this.outcome !== 'blocked')
      this.outcome =
        hit && this.#belongs(hit, control) && (pressed || stillValid()) ? 'arrived' : pressed ? 'pressed' : 'blocked';
    if (this.outcome === 'arrived')
      mimic(gesture, point, control.element as HTMLElement, (at) => this.hit(at), pressed);
  }

  #guard(event: MouseEvent): void {
    if (!this.#aim || !event.isTrusted) return;
    const { control, stillValid } = this.#aim;
    if (this.outcome === 'pending') {
      const hit = this.hit({ x: event.clientX, y: event.clientY });
      this.outcome = hit && this.#belongs(hit, control) && stillValid() ? 'pressed' : 'blocked';
    }
    if (this.outcome === 'blocked') {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (this.outcome !== 'pressed' || event.type !== 'click') return;
    const hit = this.hit({ x: event.clientX, y: event.clientY });
    if (control.surface.isConnected && hit && this.#belongs(hit, control)) this.outcome = 'arrived';
    this.release();
  }

  #probe(control: Control, others: readonly Control[]): Point | Element {
    const view = viewport();
    const labels = [...((control.element as Partial<HTMLInputElement>).labels ?? [])];
    const boxes = [control.surface, ...labels, ...control.surface.children].flatMap((element) => [
      ...element.getClientRects(),
    ]);
    const inner = others.filter((other) => other !== control && control.surface.contains(other.element));
    let cover: Element | null = null;
    for (const box of boxes.filter((candidate) => overlaps(candidate, view)).slice(0, 8)) {
      const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
      const [width, height] = [Math.min(box.right, view.right) - left, Math.min(box.bottom, view.bottom) - top];
      for (const [across, down] of SPOTS) {
        const point = { x: Math.floor(left + width * across), y: Math.floor(top + height * down) };
        const hit = this.hit(point);
        // A press on a button inside a clickable row would be a press on that button.
        if (hit && this.#belongs(hit, control) && !inner.some(({ element }) => isWithin(hit, element))) return point;
        cover ??= hit;
      }
    }
    return cover ?? document.documentElement;
  }

  #belongs(hit: Element, { element, surface, role }: Control): boolean {
    if (isWithin(hit, surface)) return true;
    // A label in a diagram lets presses through to the shape behind it.
    const group =
      role === 'text' && surface instanceof SVGElement
        ? surface.closest('g:has(> rect,> circle,> ellipse,> path,> polygon)')
        : null;
    if (group?.contains(hit)) return true;
    // A link inside a label is followed, and the label's field is left alone.
    const nearest = hit.closest('label,a[href],button');
    return nearest instanceof HTMLLabelElement && nearest.control === element;
  }

  hit({ x, y }: Point): Element | null {
    let hit = document.elementFromPoint(x, y);
    for (;;) {
      const root = hit && this.shadowRootOf(hit);
      // Over slotted text, a shadow root's first answer is its own host.
      const deeper = root?.elementsFromPoint(x, y).find((element) => element.getRootNode() === root);
      if (!deeper) return hit;
      hit = deeper;
    }
  }
}
