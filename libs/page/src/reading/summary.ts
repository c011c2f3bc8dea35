import { refuse, type PageSummary, type Refusal } from '@sitebridge/protocol';
import { clip } from '@sitebridge/policy';
import { valueOf } from '../survey/fields';
import type { Survey } from '../survey/parts';
import type { Secrets } from '../survey/secrets';

const SIGN_IN =
  /\b(?:(?:sign|log)[ -]?(?:in|on)|anmelden|connexion|se connecter|iniciar sesión|entrar)\b|登录|ログイン/i;

export function heading(secrets: Secrets): Pick<PageSummary, 'title' | 'url'> {
  return { title: clip(secrets.text(document.title), 200), url: clip(secrets.url(location.href), 1_000) };
}

/** One password field, hardly any other, and a button that says so. */
export function isSignInPage({ controls }: Survey): boolean {
  const boxes = controls.filter(({ role }) => role === 'textbox');
  return (
    boxes.length <= 3 &&
    boxes.filter(({ element }) => element.matches('[type=password]')).length === 1 &&
    controls.some(({ role, name }) => role === 'button' && SIGN_IN.test(name))
  );
}

const CAPTCHA =
  /recaptcha\/\w+\/(?:anchor|bframe)(?!.*size=invisible)|hcaptcha\.com|challenges\.cloudflare\.com|arkoselabs|captcha-delivery/;
const CAPTCHA_WORDS =
  /verify (?:that )?you(?: a|')re (?:a )?human|are you a robot|i(?: a|')m not a robot|(?:solve|complete|enter) the captcha/i;
/** A page with more to it than this has content of its own, whatever else it shows. */
const WALL_PARTS = 80;

/** Why the page is not the one that was wanted, if it shows a sign-in form, a CAPTCHA or a rate limit instead. */
export function wallOf(survey: Survey): Refusal | undefined {
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const { parts, frames } = survey;
  const says = (part: Survey['parts'][number]): boolean =>
    CAPTCHA_WORDS.test(part.kind === 'run' ? part.text : part.kind === 'control' ? part.name : '');
  const widget = (): boolean =>
    document.querySelector('.g-recaptcha:not(button,[data-size=invisible]),.h-captcha,.cf-turnstile') !== null;
  if (parts.length < WALL_PARTS && (frames.some(({ src }) => CAPTCHA.test(src)) || parts.some(says) || widget())) {
    return refuse('captcha_detected', 'The page shows a CAPTCHA. Do not try to solve it; hand over to the person.');
  }
  if (load?.responseStatus === 429)
    return refuse('rate_limited', 'The site answered 429, too many requests. Wait before trying again.');
  return isSignInPage(survey)
    ? refuse('signed_out', 'The page is a sign-in form. Hand over to the person to sign in.')
    : undefined;
}

export function summarize(survey: Survey, secrets: Secrets): PageSummary {
  const links = survey.controls.filter(({ role }) => role === 'link').length;
  const fields = survey.controls.filter(
    ({ role, element }) => ['checkbox', 'radio', 'switch', 'combobox'].includes(role) || valueOf(element) !== undefined,
  ).length;
  return {
    ...heading(secrets),
    links,
    fields,
    buttons: survey.controls.length - links - fields,
    signIn: isSignInPage(survey),
  };
}
