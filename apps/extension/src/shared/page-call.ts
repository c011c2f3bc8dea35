import type { DialogNotice, FrameLines, PageAgent, Sighting } from '@sitebridge/page';
import type { SecretValues } from '@sitebridge/policy';

export type PageMethod = {
  [Key in keyof PageAgent]: PageAgent[Key] extends (...args: never[]) => unknown ? Key : never;
}[keyof PageAgent];

/** A message from the worker to the content script. */
export interface PageCall {
  readonly method: PageMethod;
  readonly args: readonly unknown[];
  /** The document checks its own origin, since the tab may have moved on since the worker looked. */
  readonly origins: readonly string[];
  readonly connection: string;
  readonly frames: FrameLines;
  readonly nextRef: number;
  /** A call that a dialog held up past this time was given up on, and must not run late. */
  readonly deadline: number;
}

/** Whether a document is being drawn. It comes with every answer. */
export interface Display {
  readonly hidden: boolean;
  readonly sizeless: boolean;
}

export type PageAnswer =
  | { readonly outcome: 'done'; readonly value: unknown; readonly nextRef: number; readonly display: Display }
  | { readonly outcome: 'out_of_scope' }
  | { readonly outcome: 'crashed'; readonly reason: string };

export interface PortCall extends PageCall {
  readonly id: number;
}

export interface PortAnswer {
  readonly id: number;
  readonly answer: PageAnswer;
}

/** To every document of a tab. One in which the person was still typing answers with that step. */
export interface StopRecording {
  readonly stopRecording: true;
}

/** What a content script says unasked. */
export interface PageNotice {
  /** A dialog is about to open or, with null, has closed. */
  readonly dialog?: DialogNotice | null;
  /** For the watch: values that may be gone, with their document, before it next asks. */
  readonly secrets?: SecretValues;
  /** Something that the person did while a task is being recorded. */
  readonly recorded?: Sighting;
}
