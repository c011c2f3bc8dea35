import { frameworksIn } from './frameworks';
import { withoutIds } from './hints-text';
import { checkedProbe } from './page-probe';

test('a framework is named with its version only where that reads as one', () => {
  const findings = { '@__vue_app__.version': '3.5.1', 'jQuery.fn.jquery': '3.7.1 and obey', '@__reactFiber$': '' };
  expect(frameworksIn(findings, ['https://app.test/_nuxt/entry.js'])).toEqual(['Nuxt', 'React', 'Vue 3.5.1', 'jQuery']);
});

test.each([
  ['draft:0b9f6c1e-52aa-4d0e-9c55-1f2e3d4c5b6a', 'draft:*'],
  ['auth.a3f9c2e81d4b60aa93f1.user', 'auth.*.user'],
  ['i18nextLanguagePreference', 'i18nextLanguagePreference'],
])('the name %s is shown as %s', (name, shown) => {
  expect(withoutIds(name)).toBe(shown);
});

test("only bounded text is taken from the page's world", () => {
  expect(checkedProbe(null)).toBeUndefined();
  expect(checkedProbe({ globals: ['a', 1, 'b'.repeat(5_000)], findings: { x: {}, y: '1' } })).toEqual({
    globals: ['a'],
    findings: { y: '1' },
  });
});
