export type Choice = 'approve' | 'decline';

/** Keys that are in the same place on every layout, and that Alt turns into no character. */
export const SHORTCUTS: Readonly<Record<Choice, string>> = { approve: 'Alt+Enter', decline: 'Alt+Backspace' };

export function choiceOf(event: KeyboardEvent): Choice | undefined {
  // In a text field the keys are the field's own: Alt+Backspace deletes a word there.
  const typing = event.target instanceof HTMLInputElement && event.target.type === 'text';
  if (typing || event.repeat || !event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return undefined;
  return (['approve', 'decline'] as const).find((choice) => SHORTCUTS[choice] === `Alt+${event.key}`);
}
