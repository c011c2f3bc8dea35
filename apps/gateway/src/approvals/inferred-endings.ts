// Endings that the gateway works out when a browser cannot give one. None of them lets anything run.
import { refuse, type ActionState, type ActionUpdate, type Refusal } from '@sitebridge/protocol';
import type { Action } from './action';

export const BROWSER_OFFLINE = refuse(
  'browser_offline',
  "Chrome is not connected to the gateway. Open Chrome, check SiteBridge's side panel, then try again.",
);
const OUTCOME_LOST = refuse(
  'outcome_lost',
  'Contact with Chrome was lost, so this may or may not have happened. Read the page before you try it again.',
);

function ending({ reported }: Action, state: ActionState, refusal: Refusal): ActionUpdate {
  return { ticket: reported.ticket, decision: reported.decision, effect: reported.effect, state, receipt: { refusal } };
}

/** The browser is out of reach, and may still hold the action. */
export function outOfReach(action: Action): ActionUpdate {
  if (!action.readOnly) return ending(action, 'unknown', OUTCOME_LOST);
  const failure = ending(action, 'failed', BROWSER_OFFLINE);
  const hadCard = action.reported.state === 'approval_required' || action.reported.decision === 'approved';
  return hadCard ? failure : { ...failure, decision: 'free', effect: 'read' };
}

/** The browser no longer holds the action. */
export function gone(action: Action, because: 'restarted' | 'unpaired'): ActionUpdate {
  if (action.reported.state !== 'approval_required') return outOfReach(action);
  const cause = `Chrome was ${because} while the card waited, and nothing was done.`;
  return ending(action, 'expired', refuse('card_ended', `${cause} Send the call again if it is still wanted.`));
}
