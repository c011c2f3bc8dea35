/** The lines of each readable frame in a document, by the frame's place in `window.frames`. */
export type FrameLines = Readonly<Record<number, readonly string[]>>;

/** The one thing that a frame and its parent can both work out across origins. It is -1 inside a shadow root. */
export function frameIndex(parent: Window, frame: Window | null): number {
  return Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(frame ?? undefined);
}

export function isFrame(element: Element): element is HTMLIFrameElement {
  return element.localName === 'iframe' || element.localName === 'frame';
}
