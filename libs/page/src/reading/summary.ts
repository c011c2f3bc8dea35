import type { PageSummary, PageText } from '@sitebridge/protocol';
import { clip } from '@sitebridge/policy';
import { valueOf } from '../survey/fields';
import type { Survey } from '../survey/parts';
import type { Secrets } from '../survey/secrets';

const SIGN_IN =
  /\b(?:(?:sign|log)[ -]?(?:in|on)|anmelden|connexion|se connecter|iniciar sesión|entrar)\b|登录|ログイン/i;

export function heading(secrets: Secrets): NonNullable<PageText['heading']> {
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
