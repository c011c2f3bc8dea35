import { differences, type TextPart } from './differences';

const whole = (parts: readonly TextPart[]) => parts.map(({ text }) => text).join('');
const marked = (parts: readonly TextPart[]) => parts.filter(({ differs }) => differs).map(({ text }) => text);

test('both texts stay whole, and a change of white space is marked too', () => {
  const [from, to] = ['if (t > 30) {\r\n  warn("🔥");\n}', 'if (t > 35) {\r\n\twarn("🔥");\n}'];
  const found = differences(from, to)!;
  expect([whole(found.from), whole(found.to)]).toEqual([from, to]);
  expect([marked(found.from), marked(found.to), found.places]).toEqual([['30', '  '], ['35', '\t'], 2]);
});

test('texts that have little in common are not marked', () => {
  const words = (stem: string) => Array.from({ length: 5_000 }, (_, index) => stem + index).join(' ');
  expect(differences(words('a'), words('b'))).toBeUndefined();
});
