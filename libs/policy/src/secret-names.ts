/** `cardNumber`, `card_number` and "Card number:" all become `card number`. */
export function words(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

const PASSWORD =
  'pass ?(?:word|wd|phrase|code)\\d?|pwd|passwort|kennwort|mot de passe|contraseña|senha|пароль|密码|パスワード';
const TOKEN =
  '\\w*token|secret|(?:api|access|private|secret|licen[cs]e) ?key|credentials?|csrf|xsrf|jwt|(?:seed|recovery) phrase';
const CODE =
  '[th]?otp|pin|(?:one ?time|verification|security|auth\\w*|recovery|backup|sms|log ?in|sign ?in|access|2fa|mfa|two factor|digit) ?code';
const CARD = 'cv[cv]2?|csc|(?:card|cc) ?(?:num(?:ber)?|no|exp\\w*)|(?:credit|debit) ?card|ssn|social security';
/** What may follow the secret word in a secret's own name. "Token name" and "Pin message" are only about one. */
const SEQUEL =
  '\\d+|again|confirm\\w*|repeat|new|old|current|value|field|input|text|box|key|code|number|hash|base|optional|required|we|sent|from|for|to|of|on|in|that|you|below|here';

const SECRET_NAME = new RegExp(
  `^(?!why |how |when |did |max)(?:.* )?(?:${PASSWORD}|${TOKEN}|${CODE}|${CARD})s?(?: (?:${SEQUEL})(?: |$)|$)`,
);
const SECRET_AUTOCOMPLETE =
  /(?:^|\s)(?:(?:current|new)-password|one-time-code|cc-(?:number|csc|exp(?:-month|-year)?))(?:\s|$)/i;
/** Too common as labels, but in an address they carry a credential. */
const SECRET_PARAMETER =
  /^(?:key|code|auth(?!ors?$)\w*|pass|pw|sid|\w*sess(?:ion)? ?(?:id)?|ticket|\w*nonce|sesskey|invite)$|(?:^| )sig(?:nature)?$/;

/** Whether a field's name, id or label says that it holds a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(words(name.slice(0, 200).replace(/\(.*?\)/g, '')));
}

export function isSecretAutocomplete(autocomplete: string): boolean {
  return SECRET_AUTOCOMPLETE.test(autocomplete);
}

export function isSecretParameter(name: string): boolean {
  return isSecretName(name) || SECRET_PARAMETER.test(words(name));
}

/** In data these are mostly an error's code or a record's key, so they count only with a value to match. */
const AMBIGUOUS = /^(?:key|code|ticket|invite)$/;
const SECRET_KEY =
  /(?:^| )(?:authori[sz]ation(?: header)?|authentication|auth|cookies?|bearer|session(?: id| key)?|credentials?)$/;

/** The same few names come with each of a table's thousands of rows. */
const ordinaryNames = new Set<string>();
const NAMES_KEPT = 2_000;

/** Whether a header, or a key in data, holds a secret. */
export function isSecretEntry(name: string, value: string): boolean {
  if (ordinaryNames.has(name)) return false;
  const said = words(name.slice(0, 200));
  if (AMBIGUOUS.test(said)) return /^\d{6,8}$|^(?![A-Z]+(?:_[A-Z\d]+)+$)(?=.{0,200}\d)\S{16,}$/.test(value);
  if (/ tokens$/.test(said) && /^\d{1,9}$/.test(value)) return false;
  if (isSecretParameter(name) || SECRET_KEY.test(said)) return true;
  if (ordinaryNames.size >= NAMES_KEPT) ordinaryNames.clear();
  if (name.length <= 200) ordinaryNames.add(name);
  return false;
}
