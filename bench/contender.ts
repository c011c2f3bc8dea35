import type { Page } from '@playwright/test';
import type { ToolCall } from '../e2e/apps/tasks/model';

/** One call, as a model pays for it. */
export interface Exchange {
  readonly written: string;
  readonly text: string;
  readonly image?: Buffer;
}

export type Send = (call: ToolCall) => Promise<Exchange>;

export interface Control {
  readonly role: 'textbox' | 'checkbox' | 'combobox' | 'button';
  /** Its name or, when it has none, the text that follows it. */
  readonly name: string;
}

/** `ref` is what one of the contender's own replies called the control. */
export type Step = Control & { readonly ref: string } & (
    | { readonly do: 'click' }
    | { readonly do: 'fill' | 'select'; readonly value: string }
    /** Fills, then presses Enter. */
    | { readonly do: 'enter'; readonly value: string }
  );

/** A product's best way to do each job, in as many calls as it takes. Each gives the text that shows the result. */
export interface Ways {
  /** All of the page's text and controls. */
  read(): Promise<string>;
  /** Goes to an address and looks at the page, or only at its controls where that is cheaper. */
  open(url: string, look: 'page' | 'controls'): Promise<string>;
  /** A line that holds a phrase, with its refs. */
  find(phrase: string): Promise<string>;
  /** Runs the steps, and shows what they changed anywhere on the page. */
  act(steps: readonly Step[]): Promise<string>;
  /** The viewport as a JPEG. */
  screenshot(): Promise<Buffer | undefined>;
}

export type Kind = 'sitebridge' | 'mcp peer' | 'cli peer';

/** One column of a table. */
export interface Contender {
  readonly name: string;
  readonly kind: Kind;
  /** The tab that it works on, for setting the stage and checking the result. */
  readonly tab: Page;
  readonly send: Send;
  /** Set on a second way to drive a product, which differs only where a job takes several commands. */
  readonly onlyBatches?: boolean;
  ways(send: Send): Ways;
  /** The ref of the control whose role stands at `index` of a reply. */
  refAt(reply: string, index: number): string | undefined;
  /** Makes the page as it is now the one that the next changes are told against. `read` does by default. */
  catchUp?(): Promise<string>;
}

export interface Peer extends Contender {
  stop(): Promise<void>;
}

/** For the ways that need only a reply's text. */
export function textOf(send: Send) {
  return async (...call: ToolCall) => (await send(call)).text;
}
