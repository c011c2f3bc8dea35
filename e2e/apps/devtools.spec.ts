import { writeFile } from 'node:fs/promises';
import { expect, test, type Page } from '@playwright/test';
import type { Ai } from '../support/ai';
import type { Application } from './application';
import { testOn } from './fixtures';
import { Gitea } from './gitea/gitea';
import { NodeRed } from './node-red/node-red';

const PIECE = 12;
const WHOLE = 500_000;
/** It holds the address that the person was on the way to. */
const NO_SECRET = ['redirect_to'];

interface Case {
  start(folder: string): Promise<Application>;
  /** What the person does once signed in. It sends the token. */
  use(tab: Page): Promise<void>;
  /** What the application's code calls the token. */
  readonly tokenName: string;
  /** By tool, what stands beside a secret, and so shows that the secret was within reach. */
  readonly beside: Record<string, RegExp[]>;
}

const CASES: Record<string, Case> = {
  'Node-RED': {
    start: NodeRed.start,
    async use(tab) {
      await tab.getByRole('link', { name: 'Garage' }).click();
      const injected = tab.waitForResponse(/\/inject\//);
      await tab.locator('[id="Garage-poll-1"] .red-ui-flow-node-button-button').click();
      await injected;
    },
    tokenName: 'access_token',
    beside: {
      get_network_detail: [
        /authorization: /i,
        /access_token.*expires_in/,
        /username.*admin.*password/,
        /Boiler limit 1/,
      ],
      find_by_string: [/"Bearer ".*access_token/],
      symbolic_hints: [/auth-tokens/],
      get_last_error: [/Session.*auth-tokens/],
      eval_script: [/auth-tokens/],
    },
  },
  Gitea: {
    start: Gitea.start,
    async use(tab) {
      await tab.getByRole('link', { name: '(case 59)' }).click();
      await tab.getByPlaceholder('Leave a comment').first().fill('Seen on staging too');
      await tab.getByRole('button', { name: 'Comment', exact: true }).click();
      await expect(tab.locator('.render-content', { hasText: 'Seen on staging too' })).toBeVisible();
    },
    tokenName: 'csrfToken',
    beside: {
      get_network_detail: [/set-cookie: /i, /x-csrf-token: /i, /name="_csrf"/, /user_name.*maintainer/, /staging too/],
      get_script_source: [/csrfToken: /],
      find_by_string: [/csrfToken: /],
      get_last_error: [/Session.*csrfToken/],
      eval_script: [/csrfToken/],
    },
  },
};

/** Runs in the page. */
const SESSION =
  'JSON.stringify({ stored: localStorage, cookies: document.cookie, csrfToken: window.config?.csrfToken })';

async function cookiesOf(tab: Page) {
  const cookies = await tab.context().cookies();
  return cookies
    .filter(({ name, value }) => value.length >= PIECE && !NO_SECRET.includes(name))
    .map(({ name, value }) => [`cookie ${name}`, decodeURIComponent(value)] as const);
}

function piecesOf(secret: string) {
  return [secret, encodeURIComponent(secret)].flatMap((form) =>
    Array.from({ length: form.length - PIECE + 1 }, (_, start) => form.slice(start, start + PIECE)),
  );
}

/** Asks every tool for all that it will tell, and gives the replies by tool. */
async function askEverything(ai: Ai, tokenName: string, secrets: string[]) {
  const replies: Record<string, string> = {};
  async function ask(tool: string, args = {}) {
    const reply = await ai.call(tool, args);
    expect.soft(ai.isError, `${tool} ${JSON.stringify(args)}: ${reply}`).toBe(false);
    replies[tool] = `${replies[tool] ?? ''}${reply}\n`;
    return reply;
  }

  const list = await ask('list_network_requests', { limit: 500 });
  for (const [line, id] of list.matchAll(/^(r\d+) .*/gm)) {
    await ask('get_network_detail', { id });
    if (/ (?:script|stylesheet|image|font) /.test(line)) continue;
    for (const body of ['shape', 'values']) await ask('get_network_detail', { id, body, max_chars: WHOLE });
  }
  for (const severity of ['error', 'warning', 'info', 'debug'])
    await ask('get_last_error', { severity, stack: true, limit: 500 });

  const found = await ask('find_by_string', { query: tokenName, limit: 50 });
  for (const [, url, line, column] of found.matchAll(/(?<!\S)(\S+):(\d+):(\d+)/g))
    await ask('get_script_source', { url, line: Number(line), column: Number(column), lines: 100 });

  // An answer that told a right guess from a wrong one would give a secret away a character at a time.
  const searches = { find_by_string: 'query', get_last_error: 'find', list_network_requests: 'url' };
  for (const [tool, argument] of Object.entries(searches)) {
    const miss = await ask(tool, { [argument]: 'Zq7NoSuchText' });
    for (const guess of secrets.flatMap((secret) => [secret, secret.slice(0, PIECE), secret.slice(0, 8)]))
      expect.soft(await ask(tool, { [argument]: guess })).toBe(miss);
  }

  await ask('symbolic_hints');
  await ask('perf_metrics');
  await ask('coverage_snapshot', { duration_ms: 200 });
  return replies;
}

// In one worker, so that each application is installed once.
test.describe.configure({ mode: 'default' });

for (const [name, { start, use, tokenName, beside }] of Object.entries(CASES)) {
  testOn(start)(
    `no developer tool tells ${name}'s secrets`,
    async ({ app, chrome, share, connect, person, gateway }) => {
      const site = await share({ name, url: app.url });
      const [ai, { tab }] = [await connect(site), site];
      for (const label of ['Developer tools', 'Run scripts']) await chrome.flip(name, label);
      await expect.poll(() => ai.toolNames()).toContain('eval_script');
      await ai.call('list_network_requests');
      await tab.reload();
      const signedOut = await cookiesOf(tab);
      await app.signIn(tab);
      await use(tab);
      // As a careless page would.
      await tab.evaluate(`console.error('Session', ${SESSION})`);
      const secrets = [...signedOut, ...(await cookiesOf(tab)), ...Object.entries(await app.secrets(tab))];

      const replies = await askEverything(ai, tokenName, [...new Set(secrets.map(([, value]) => value))]);
      replies['eval_script'] = await person.approve(ai.call('eval_script', { expression: SESSION }));
      const told = ai.replies.join('\n');
      await writeFile(test.info().outputPath('transcript.txt'), told);

      for (const [what, secret] of secrets) {
        expect(secret.length, `the ${what} is worth searching for`).toBeGreaterThanOrEqual(PIECE);
        const leaked = piecesOf(secret).filter((piece) => told.includes(piece) || gateway.output.includes(piece));
        expect.soft(leaked, `pieces of the ${what}`).toEqual([]);
      }
      for (const [tool, patterns] of Object.entries(beside))
        expect
          .soft(
            patterns.filter((pattern) => !pattern.test(replies[tool] ?? '')),
            `missing from ${tool}`,
          )
          .toEqual([]);
    },
  );
}
