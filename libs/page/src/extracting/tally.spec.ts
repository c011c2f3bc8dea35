import { parseNumber } from './tally';

test.each([
  ['$1,234.50', 'en', 1234.5],
  ['1.234,50 €', 'en', 1234.5],
  ['1 234,5', 'fr', 1234.5],
  ['1,234', 'en', 1234],
  ['1,234', 'de', 1.234],
  ['1.234', 'de', 1234],
  ['1,234,567', 'de', 1234567],
  ['0.125', 'de', 0.125],
  ['−4', 'en', -4],
  ['(12.00)', 'en', -12],
  ['SKU-12', 'en', 12],
  ['3 of 5', 'en', NaN],
  ['USD -12.50', 'en', -12.5],
  ['$.99', 'en', 0.99],
  ['1.2k', 'en', NaN],
  ['none', 'en', NaN],
  ['1,234', 'not a language', 1234],
])('%j on a page in %s is %d', (text, language, value) => {
  expect(parseNumber(text, language)).toBe(value);
});
