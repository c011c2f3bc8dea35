import type { RecordedStep } from '@sitebridge/protocol';

const VERBS: Readonly<Record<RecordedStep['do'], string>> = {
  goto: 'Go to',
  click: 'Click',
  fill: 'Fill',
  type: 'Type into',
  select: 'Choose in',
  check: 'Set',
  press: 'Press',
  hover: 'Hover over',
  wait: 'Wait for',
  wait_gone: 'Wait for the end of',
  dialog: 'Answer the dialog:',
  dismiss: 'Dismiss a banner',
};

export interface StepWords {
  readonly verb: string;
  /** From the page. */
  readonly object: string;
}

/** A step in words, less the value that it puts into a field. */
export function wordsFor({ do: kind, target, within, value }: RecordedStep): StepWords {
  const place = [target, within && `in "${within}"`].filter(Boolean).join(' ');
  if (kind === 'press') return { verb: `Press ${value}${place && ' in'}`, object: place };
  return { verb: VERBS[kind], object: place || (value ?? '') };
}
