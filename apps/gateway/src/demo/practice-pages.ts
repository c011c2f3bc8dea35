export interface ShopSettings {
  readonly name: string;
  readonly banner: string;
  readonly hours: string;
}

export const SITE_NAME = 'Practice shop';
export const ACCOUNT = { user: 'demo', password: 'ferns-and-moss' } as const;
const HOURS = ['Weekdays', 'Every day', 'Weekends only'];

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif;
    --page: light-dark(#f3f6f1, #121713); --card: light-dark(#fff, #1c241e); --line: light-dark(#d3dccf, #36443a);
    --text: light-dark(#1b261d, #e4ece4); --soft: light-dark(#55655a, #a3b3a6); --green: light-dark(#23683f, #86d3a0);
    --tint: light-dark(#e4f1e5, #22382a); }
  * { box-sizing: border-box; }
  body { margin: 0; background: var(--page); color: var(--text); }
  header { display: flex; justify-content: space-between; padding: 16px 28px; background: var(--card);
    border-bottom: 1px solid var(--line); color: var(--soft); }
  header strong { color: var(--green); }
  main { max-width: 520px; margin: 48px auto; padding: 32px; background: var(--card);
    border: 1px solid var(--line); border-radius: 16px; }
  h1 { margin: 0 0 4px; font-size: 24px; }
  p { margin: 0 0 20px; color: var(--soft); }
  label { display: block; margin: 16px 0 4px; font-size: 14px; font-weight: 600; }
  input, select { width: 100%; padding: 10px 12px; font: inherit; color: inherit; background: var(--page);
    border: 1px solid var(--line); border-radius: 8px; }
  button { margin-top: 24px; padding: 10px 28px; font: inherit; font-weight: 600; color: var(--card);
    background: var(--green); border: 0; border-radius: 8px; cursor: pointer; }
  :focus-visible { outline: 2px solid var(--green); outline-offset: 2px; }
  .note { padding: 12px 16px; color: var(--text); background: var(--tint); border-radius: 8px; }
  [role=alert] { color: light-dark(#b3261e, #f2b8b5); }`;

function escape(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function page(title: string, state: string, body: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <title>${title} · ${SITE_NAME}</title><link rel="icon" href="data:,"><style>${STYLE}</style>
    <header><strong>${SITE_NAME}</strong><span>${state}</span></header>
    <main><h1>${title}</h1>${body}</main></html>`;
}

export function signInPage(failed: boolean): string {
  return page(
    'Sign in',
    'Signed out',
    `<p>You sign in yourself. An AI app never sees or types a password.</p>
    <p class="note" data-private>User name <b>${ACCOUNT.user}</b>, password <b>${ACCOUNT.password}</b></p>
    ${failed ? '<p role="alert">That user name or password is wrong.</p>' : ''}
    <form method="post" action="/sign-in">
      <label for="user">User name</label><input id="user" name="user" autocomplete="off" autofocus required>
      <label for="password">Password</label><input id="password" name="password" type="password" required>
      <button>Sign in</button>
    </form>`,
  );
}

export function settingsPage({ name, banner, hours }: ShopSettings, saved: boolean): string {
  const options = HOURS.map((option) => `<option${option === hours ? ' selected' : ''}>${option}</option>`).join('');
  return page(
    'Shop settings',
    `Signed in as ${ACCOUNT.user}`,
    `<p>This shop runs on your computer, and is gone when the demo ends.</p>
    ${saved ? '<p class="note" role="status">Your settings were saved.</p>' : ''}
    <form method="post" action="/settings">
      <label for="name">Shop name</label><input id="name" name="name" value="${escape(name)}" required>
      <label for="banner">Banner</label><input id="banner" name="banner" value="${escape(banner)}">
      <label for="hours">Opening days</label><select id="hours" name="hours">${options}</select>
      <button>Save</button>
    </form>`,
  );
}
