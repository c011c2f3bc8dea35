import { inScope } from './origins';
import { isSecretParameter, words } from './secret-names';

export interface LinkFacts {
  /** Resolved against the page. */
  readonly href: string;
  readonly text: string;
  /** It has `data-method`, `download`, a button role or the like, or its address is a bare `#`. */
  readonly scripted: boolean;
}

const ACTING_WORD =
  /(?:^| )(?:(?:log|sign) ?(?:out|off)|delete|remove|destroy|unsubscribe|revoke|deactivate|disable|cancel|approve|reject|accept|confirm|toggle|vote|upvote|unfollow|trash|(?:un)?publish|export|download|ban|impersonate|abmelden|löschen|déconnexion|supprimer|eliminar)(?: |$)/;
const ACTING_PARAMETER =
  /^(?:action|act|do|cmd|op|method|redirect\w*(?: \w+)?|return ?(?:to|url)?|next|continue|goto|url)$/;
const FILE = /\.(?:zip|t?gz|csv|xlsx?|docx?|pptx?|exe|msi|dmg|deb|apk|iso)$/i;
/** A longer text is a title, such as "Cannot delete a draft", not a command. */
const COMMAND_WORDS = 3;

export function actsByText(text: string): boolean {
  const said = words(text);
  return (
    ACTING_WORD.exec(said.replace(/^(?:yes |please )+/, ''))?.index === 0 ||
    (said.split(' ').length <= COMMAND_WORDS && ACTING_WORD.test(said))
  );
}

function actsByAddress({ pathname, search, hash }: URL): boolean {
  // A hash router's route counts as a path; a plain anchor does not.
  const route = /^#[/!]/.test(hash) ? hash : '';
  const [routePath = '', routeQuery = ''] = route.split('?');
  const parameters = [...new URLSearchParams(search), ...new URLSearchParams(routeQuery)];
  const path = `${pathname}/${routePath}`.replace(/%([0-7][\da-f])/gi, decodeURIComponent);
  return (
    FILE.test(pathname) ||
    path.split('/').some(actsByText) ||
    parameters.some(
      ([name, value]) =>
        isSecretParameter(name) || ACTING_PARAMETER.test(words(name)) || actsByText(name) || actsByText(value),
    )
  );
}

/** An ordinary link only leads somewhere: it is in scope and shows no sign of acting. */
export function isOrdinaryLink({ href, text, scripted }: LinkFacts, origins: readonly string[]): boolean {
  return !scripted && inScope(href, origins) && !actsByText(text) && !actsByAddress(new URL(href));
}
