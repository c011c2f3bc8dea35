export function bestMatch(products) {
  let score = 0;
  for (let round = 0; round < 2e7; round++) score = (Math.imul(score, 48271) + round) % 65521;
  return products[Math.abs(score) % products.length];
}
