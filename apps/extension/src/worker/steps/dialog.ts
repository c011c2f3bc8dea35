import { commitEffect, holdsSecret, isSecretName } from '@sitebridge/policy';
import { refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import { command } from '../tab/debugger';
import { describeDialog, dialogClosed, dialogIn, dialogRefusal } from '../tab/dialogs';
import { Page } from '../tab/page';
import { perform, type Prepared, type Stage } from './prepared';

export const NO_DIALOG = refuse(
  'target_not_found',
  'No alert, confirm or prompt is open. A dialog drawn in the page has buttons to click.',
);

export function dialogVerb({ value }: StepOf<'dialog'>): string {
  return value === 'accept' ? 'Accept the dialog' : 'Dismiss the dialog';
}

export function prepareDialog(step: StepOf<'dialog'>, stage: Stage): Prepared | Refusal {
  const { tabId } = stage;
  const dialog = dialogIn(tabId);
  if (!dialog) return NO_DIALOG;
  if (!dialog.answerable) return dialogRefusal(tabId) ?? NO_DIALOG;
  const accept = step.value === 'accept';
  const { message = '', type } = dialog;
  if (accept && step.text !== undefined && (holdsSecret(step.text) || isSecretName(message))) {
    return refuse('sensitive_field', 'The prompt asks for a secret. Ask the person to answer it.');
  }
  // A dialog whose text is withheld may be another origin's.
  if (accept && dialog.message === undefined && type !== 'beforeunload')
    return refuse('origin_not_allowed', 'That dialog cannot be read, so only the person can accept it.');
  // Without its frames, which would be read before the step, and cannot answer while the dialog is open.
  const page =
    stage.page instanceof Page ? new Page(tabId, stage.page.documentId, stage.page.url, stage.scope) : stage.page;
  return {
    effect: accept ? commitEffect(message) : 'edit',
    shown: { verb: dialogVerb(step), target: describeDialog(dialog), to: accept ? step.text : undefined },
    seal: describeDialog(dialog),
    commit: (turn) =>
      perform({ ...stage, page }, turn, async () => {
        turn.sending();
        // First, since the page may open its next dialog before the command is acknowledged.
        dialogClosed(tabId);
        await command(tabId, 'Page.handleJavaScriptDialog', { accept, promptText: step.text });
        return null;
      }),
  };
}
