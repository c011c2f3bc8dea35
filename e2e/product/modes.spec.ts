import { expect, test } from '../support/fixtures';

const PAGE = `<a href="/next" onclick="report('handler')">Next</a> <a href="/logout">Sign out</a>
  <label>Note <input oninput="report('typed')"></label> <button onclick="report('sent')">Send</button>
  <div style="height: 3000px"></div>`;

/** One call of each effect, the one that leaves the page last. */
const CALLS = {
  read: ['read_page', {}],
  scroll: ['scroll', { direction: 'down' }],
  edit: ['fill_field', { target: 'textbox "Note"', value: 'x' }],
  commit: ['click', { target: 'button "Send"' }],
  'acting link': ['click', { target: '[Sign out]' }],
  'composed address': ['navigate', { url: '/next?all=1' }],
  link: ['click', { target: '[Next]' }],
} as const;

const [FREE, CARD, REFUSED] = [/^(completed|page )/, /^approval_required/, /^access_denied: .*Read only/];
const EXPECTED = {
  'Read only': [FREE, FREE, REFUSED, REFUSED, REFUSED, REFUSED, FREE],
  Strict: [FREE, CARD, CARD, CARD, CARD, CARD, CARD],
  Ask: [FREE, FREE, CARD, CARD, CARD, CARD, FREE],
};

for (const [mode, expected] of Object.entries(EXPECTED)) {
  test.describe(mode, () => {
    test.use({ mode, approvalWait: 0 });

    test('frees, asks about or refuses each effect', async ({ ai, site }) => {
      site.page('/next', '<h1>Next page</h1>');
      await site.show(PAGE);
      expect(await ai.call('site_status')).toContain(`mode: ${mode}`);
      for (const [index, [what, [tool, args]]] of Object.entries(CALLS).entries()) {
        expect(await ai.call(tool, args), what).toMatch(expected[index]!);
      }
      expect(site.reports).toEqual([]);
      expect(site.requests).toEqual(mode === 'Strict' ? [] : ['GET /next']);
    });
  });
}

test('a card says when a click looks risky', async ({ ai, site, person }) => {
  await site.show('<button>Save</button><button>Delete account</button>');
  const texts = [];
  for (const name of ['Save', 'Delete account']) {
    const result = ai.call('click', { target: `button "${name}"` });
    texts.push(await person.cards.innerText());
    await person.press('Decline');
    await result;
    await expect(person.cards).toHaveCount(0);
  }
  expect(texts.map((text) => /risky/i.test(text))).toEqual([false, true]);
});
