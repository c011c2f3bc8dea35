import { sift, parseNumber } from './tally';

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

test('a list is tested and summed by its items, a day takes in its times, and an empty cell is neither early nor late', () => {
  const rows = [
    [['bug', 'docs'], ['10', '20'], '2027-01-31T18:00:00Z'],
    [['docs'], ['1'], ''],
  ].map(([labels, counts, due], id) => {
    const cell = (value: any) => ({ text: String(value), refs: [], items: Array.isArray(value) ? value : undefined });
    return { id: cell(id), labels: cell(labels), counts: cell(counts), due: cell(due) };
  });
  const sifted = (options: object): any => sift(Object.keys(rows[0]!), rows, options, 'en');
  const ids = (condition: string) => sifted({ where: [condition] }).matching.map(({ id }: any) => id.text);
  expect(['labels = bug', 'labels != bug', 'due <= 2027-01-31', 'due < 2027-01-31'].map(ids)).toEqual([
    ['0'],
    ['1'],
    ['0'],
    [],
  ]);
  expect(sifted({ sum: 'counts' }).notes).toEqual(['Sum of "counts": 31']);
});
