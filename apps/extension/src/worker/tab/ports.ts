// A message of its own makes Chrome open and close a channel, which takes longer than most calls do.
import type { PageAnswer, PageCall, PortAnswer, PortCall } from '../../shared/page-call';

/** `unheard`: no script was listening, so the call was certainly not acted on. */
export type Undone = 'unheard' | 'cut off';

/** The way to one document's content script, for as long as that document is shown. */
class Line {
  readonly #port: chrome.runtime.Port;
  readonly #waiting = new Map<number, (answer: PageAnswer | Undone) => void>();
  #next = 0;

  constructor(tabId: number, documentId: string) {
    this.#port = chrome.tabs.connect(tabId, { documentId });
    this.#port.onMessage.addListener(({ id, answer }: PortAnswer) => {
      this.#waiting.get(id)?.(answer);
      this.#waiting.delete(id);
    });
    this.#port.onDisconnect.addListener(() => {
      lines.delete(documentId);
      const unheard = chrome.runtime.lastError?.message?.includes('Receiving end does not exist');
      for (const resolve of this.#waiting.values()) resolve(unheard ? 'unheard' : 'cut off');
    });
  }

  send(call: PageCall): Promise<PageAnswer | Undone> {
    const id = this.#next++;
    this.#port.postMessage({ ...call, id } satisfies PortCall);
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }
}

const lines = new Map<string, Line>();

export function sendTo(tabId: number, documentId: string, call: PageCall): Promise<PageAnswer | Undone> {
  const line = lines.get(documentId) ?? new Line(tabId, documentId);
  lines.set(documentId, line);
  return line.send(call);
}
