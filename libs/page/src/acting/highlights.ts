const RING = { outline: '3px solid #e8590c', outlineOffset: '2px' };

/** Rings drawn by animation, which follow their element and change nothing that the page or a survey could notice. */
export class Highlights {
  readonly #shown = new Map<string, Animation[]>();

  show(key: string, elements: readonly Element[], duration: number): void {
    this.hide(key);
    this.#shown.set(
      key,
      elements.map((element) => element.animate([RING, RING], { duration })),
    );
  }

  hide(key: string): void {
    for (const animation of this.#shown.get(key) ?? []) animation.cancel();
    this.#shown.delete(key);
  }
}
